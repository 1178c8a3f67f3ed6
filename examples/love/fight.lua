-- The game's own rules: movement, hits and health, in metres. golem.boss only decides what the golem tries.
local bosskit = require("bosskit")

local Fight = { WIDTH = 24, DEPTH = 14, STONE_RADIUS = 0.25, SWING_REACH = 1.3, SWING_TIME = 0.4 }
Fight.__index = Fight

local HERO_SPEED, SWING_DAMAGE = 5.5, 8

function Fight.new(program, seed)
  local self = setmetatable({ stones = {}, world = bosskit.world(program, { seed = seed }) }, Fight)
  self.hero = { x = 6, y = 7, radius = 0.4, hp = 100, max_hp = 100, swing = 0 }
  self.golem = { x = 17, y = 7, facing_x = -1, facing_y = 0, target = self.hero }
  self.agent = self.world:add("Golem", self.golem)
  self.intent = self.agent:intent()
  self.golem.hp = self.intent.max_hp
  return self
end

---The unit vector from one body to another, and the distance.
function Fight.way(from, to)
  local x, y = to.x - from.x, to.y - from.y
  local length = math.max(math.sqrt(x * x + y * y), 1e-9)
  return x / length, y / length, length
end

local function walk(body, x, y, radius)
  body.x = math.min(math.max(body.x + x, radius), Fight.WIDTH - radius)
  body.y = math.min(math.max(body.y + y, radius), Fight.DEPTH - radius)
end

function Fight:can_reach_golem()
  return select(3, Fight.way(self.hero, self.golem)) <= self.intent.radius + Fight.SWING_REACH
end

function Fight:move_hero(controls, dt)
  local hero = self.hero
  local stride = HERO_SPEED * dt / math.max(1, math.sqrt(controls.x ^ 2 + controls.y ^ 2))
  walk(hero, controls.x * stride, controls.y * stride, hero.radius)
  local away_x, away_y, distance = Fight.way(self.golem, hero)
  local overlap = math.max(0, hero.radius + self.intent.radius - distance)
  walk(hero, away_x * overlap, away_y * overlap, hero.radius)

  hero.swing = math.max(0, hero.swing - dt)
  if not controls.strike or hero.swing > 0 then return end
  hero.swing = Fight.SWING_TIME
  if not self:can_reach_golem() or self.intent.invulnerable then return end
  local damage = SWING_DAMAGE * self.intent.damage_taken
  self.golem.hp = math.max(0, self.golem.hp - damage)
  self.agent:raise("hurt", { damage = damage, from = hero })
end

function Fight:hurt_hero(damage)
  self.hero.hp = math.max(0, self.hero.hp - damage)
  self.agent:raise("landed")
end

function Fight:throw_stones(shot)
  for i = 1, shot.count do
    local off_centre = shot.count > 1 and (i - 1) / (shot.count - 1) - 0.5 or 0
    local angle = math.atan2(self.golem.facing_y, self.golem.facing_x) + math.rad(shot.angle + shot.spread * off_centre)
    table.insert(self.stones, { x = self.golem.x, y = self.golem.y, angle = angle, shot = shot })
  end
end

function Fight:react(event)
  if event.kind == "telegraph" and event.shape then
    self.warning = event
  elseif event.kind == "hit_opened" then
    self.warning, self.hit = nil, event
  elseif event.kind == "hit_closed" or event.kind == "move_ended" then
    self.warning, self.hit = nil, nil
  elseif event.kind == "shot" then
    self:throw_stones(event.args)
  elseif event.kind == "emit" and event.name == "crack" then
    self.golem.is_cracked = true
  end
end

---The game knows arcs, and takes any other shape for a circle.
function Fight:is_hero_inside(hit)
  local x, y, distance = Fight.way(self.golem, self.hero)
  if distance > hit.args.reach + self.hero.radius then return false end
  local alignment = x * self.golem.facing_x + y * self.golem.facing_y
  return hit.shape ~= "arc" or alignment >= math.cos(math.rad(hit.args.width / 2))
end

function Fight:move_golem(dt)
  local golem, intent = self.golem, self.intent
  self.agent:sense(golem)
  self.world:advance(dt)
  for _, event in ipairs(self.world:events()) do self:react(event) end
  self.agent:intent(intent)
  walk(golem, intent.velocity_x * dt, intent.velocity_y * dt, intent.radius)
  golem.facing_x, golem.facing_y =
    bosskit.turn_toward(golem.facing_x, golem.facing_y, intent.facing_x, intent.facing_y, intent.turn_rate * dt)

  if self.hit and not self.hit.has_landed and self:is_hero_inside(self.hit) then
    self.hit.has_landed = true
    self:hurt_hero(self.hit.args.damage)
  end
end

function Fight:move_stones(dt)
  for i = #self.stones, 1, -1 do
    local stone = self.stones[i]
    stone.x = stone.x + math.cos(stone.angle) * stone.shot.speed * dt
    stone.y = stone.y + math.sin(stone.angle) * stone.shot.speed * dt
    local has_struck = select(3, Fight.way(stone, self.hero)) <= self.hero.radius + Fight.STONE_RADIUS
    if has_struck then self:hurt_hero(stone.shot.damage) end
    if has_struck or stone.x < 0 or stone.x > Fight.WIDTH or stone.y < 0 or stone.y > Fight.DEPTH then
      table.remove(self.stones, i)
    end
  end
end

---@return string? verdict Nil while the fight goes on.
function Fight:verdict()
  return self.golem.hp <= 0 and "The hero wins" or self.hero.hp <= 0 and "The golem wins" or nil
end

function Fight:update(controls, dt)
  if self:verdict() then return end
  self:move_hero(controls, dt)
  self:move_golem(dt)
  self:move_stones(dt)
end

return Fight
