-- Who holds the controls. Each takes the fight and returns { x, y, strike }.
local Fight = require("fight")

local players = {}

local function is_down(...)
  return love.keyboard.isDown(...) and 1 or 0
end

function players.keyboard()
  return {
    x = is_down("d", "right") - is_down("a", "left"),
    y = is_down("s", "down") - is_down("w", "up"),
    strike = love.keyboard.isDown("space"),
  }
end

function players.idle()
  return { x = 0, y = 0 }
end

-- It steps out of a blow that is coming, and otherwise closes in and strikes.
function players.bot(fight)
  local x, y = Fight.way(fight.hero, fight.golem)
  local danger = fight.warning or fight.hit
  if danger then
    local retreat = fight:is_hero_inside(danger) and -1 or 0
    return { x = x * retreat, y = y * retreat }
  end
  if fight:can_reach_golem() then return { x = 0, y = 0, strike = true } end
  return { x = x, y = y }
end

return players
