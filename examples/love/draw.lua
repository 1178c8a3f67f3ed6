local Fight = require("fight")

local graphics = love.graphics
local PIXELS_PER_METRE, TOP = 40, 48

local function draw_blow(golem, blow, style, share)
  local reach = blow.args.reach * share
  if blow.shape ~= "arc" then return graphics.circle(style, golem.x, golem.y, reach, 64) end
  local facing, half = math.atan2(golem.facing_y, golem.facing_x), math.rad(blow.args.width / 2)
  graphics.arc(style, golem.x, golem.y, reach, facing - half, facing + half, 48)
end

local function draw_bodies(fight)
  local golem, hero, radius = fight.golem, fight.hero, fight.intent.radius
  graphics.setColor(golem.is_cracked and { 0.85, 0.5, 0.3 } or { 0.6, 0.6, 0.62 })
  graphics.circle("fill", golem.x, golem.y, radius, 32)
  for _, stone in ipairs(fight.stones) do graphics.circle("fill", stone.x, stone.y, Fight.STONE_RADIUS, 12) end
  graphics.setColor(0.1, 0.1, 0.12)
  graphics.circle("fill", golem.x + golem.facing_x * radius * 0.6, golem.y + golem.facing_y * radius * 0.6, 0.18, 12)
  graphics.setColor(0.4, 0.75, 1)
  graphics.circle("fill", hero.x, hero.y, hero.radius, 24)
  graphics.setColor(0.4, 0.75, 1, hero.swing / Fight.SWING_TIME)
  graphics.circle("line", hero.x, hero.y, Fight.SWING_REACH, 32)
end

local function draw_floor(fight)
  graphics.push()
  graphics.translate(0, TOP)
  graphics.scale(PIXELS_PER_METRE)
  graphics.setLineWidth(0.05)
  graphics.setColor(0.13, 0.14, 0.17)
  graphics.rectangle("fill", 0, 0, Fight.WIDTH, Fight.DEPTH)
  if fight.warning then
    graphics.setColor(1, 0.7, 0.2, 0.35)
    draw_blow(fight.golem, fight.warning, "line", 1)
    draw_blow(fight.golem, fight.warning, "fill", fight.intent.progress)
  elseif fight.hit then
    graphics.setColor(1, 0.25, 0.2, 0.8)
    draw_blow(fight.golem, fight.hit, "fill", 1)
  end
  draw_bodies(fight)
  graphics.pop()
end

local function draw_bar(label, x, share, colour)
  graphics.setColor(0.25, 0.25, 0.28)
  graphics.rectangle("fill", x, 28, 400, 10)
  graphics.setColor(colour)
  graphics.rectangle("fill", x, 28, 400 * share, 10)
  graphics.print(label, x, 8)
end

return function(fight, notice)
  local intent = fight.intent
  draw_floor(fight)
  draw_bar("Hero", 16, fight.hero.hp / fight.hero.max_hp, { 0.4, 0.75, 1 })
  local doing = intent.move and (", %s (%s)"):format(intent.move, intent.stage) or ""
  draw_bar("Golem: " .. (intent.state or "") .. doing, 544, fight.golem.hp / intent.max_hp, { 0.95, 0.6, 0.35 })
  graphics.setColor(0.8, 0.8, 0.85)
  graphics.print(fight.agent:why(), 16, TOP + 12)
  graphics.printf(notice, 16, 480, 928)
  graphics.print("WASD or arrows: move     Space: strike     R: restart     Edit golem.boss as you play", 16, 616)
  if fight:verdict() then graphics.printf(fight:verdict(), 0, 140, 480, "center", 0, 2, 2) end
end
