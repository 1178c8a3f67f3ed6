-- Runs the scenario that tests/bindings/README.md describes. Usage: luajit scenario.lua FOLDER
local bosskit = require("bosskit")
local enums = require("bosskit.enums")
local native = require("bosskit.native")

local folder = arg[1]
local program, world, save
local agents, labels, action_serials, order = {}, {}, {}, {}

local function say(...)
  local words = { ... }
  for i, word in ipairs(words) do words[i] = type(word) == "number" and ("%.17g"):format(word) or word end
  print(table.concat(words, " "))
end

-- The binding gives values in Lua's own types, and the expected file has C's two numbers.
local function numbers_of(value)
  if type(value) == "table" then return value.x, value.y end
  if type(value) == "string" then return native.id_of(value), 0 end
  if type(value) == "boolean" then return value and 1 or 0, 0 end
  return value, 0
end

local function print_events()
  for _, event in ipairs(world and world:events() or {}) do
    if event.kind == "action_began" then action_serials[event.agent] = event.serial end
    local words = {
      labels[event.agent], enums.event[event.kind], event.tick, event.name or "-", event.serial, event.detail,
      event.line,
    }
    for _, name in ipairs(event.arg_names) do
      for _, word in ipairs({ name, numbers_of(event.args[name]) }) do words[#words + 1] = word end
    end
    say("event", unpack(words))
  end
end

local function print_tick()
  print_events()
  for _, agent in ipairs(order) do
    if agent:exists() then
      local intent, flags = agent:intent(), 0
      for flag, mask in pairs(enums.intent) do flags = flags + (intent[flag] and mask or 0) end
      say("intent", labels[agent], flags, intent.state or "-", intent.move or "-", enums.stage[intent.stage] or 0,
        intent.velocity_x, intent.velocity_y, intent.facing_x, intent.facing_y, intent.turn_rate, intent.progress)
    end
  end
end

local calls = {
  world = function(seed) world = bosskit.world(program, { seed = seed }) end,
  reload = function() assert(world:reload(program)) end,
  save = function() save = world:save() end,
  load = function() assert(world:load(save)) end,
  param = function(...) world:set_param(...) end,
  remove = function(label) agents[label]:remove() end,
  set = function(label, ...) agents[label]:set(...) end,
  get = function(label, name) say("value", (numbers_of(agents[label]:get(name)))) end,
  rate = function(label, rate) agents[label]:set_rate(rate) end,
}

function calls.compile(file)
  local compiled, _, diagnostics = bosskit.load(folder .. "/" .. file, { explain = "choices" })
  for _, found in ipairs(compiled and compiled.warnings or diagnostics or {}) do
    say("diagnostic", found.code, found.line, found.column)
  end
  program = compiled or program
  assert(compiled, "[compile]")
end

function calls.add(label, enemy, x, y)
  local agent = world:add(enemy, { x = x, y = y })
  agents[label], labels[agent], order[#order + 1] = agent, label, agent
end

function calls.sense(label, x, y, facing_x, facing_y, hp, target_x, target_y)
  local target = { x = target_x, y = target_y }
  agents[label]:sense({ x = x, y = y, facing_x = facing_x, facing_y = facing_y, hp = hp, target = target })
end

function calls.raise(label, event, ...)
  local words, args = { ... }, {}
  for i = 1, #words, 2 do args[words[i]] = words[i + 1] end
  agents[label]:raise(event, args)
end

function calls.report(label, what, how)
  local agent = agents[label]
  assert(agent:report(agent:intent()[what .. "_serial"] or action_serials[agent] or 0, how), "[stale]")
end

function calls.step(count)
  for _ = 1, count do
    world:step()
    print_tick()
  end
end

function calls.advance(seconds)
  world:advance(seconds)
  print_tick()
end

for line in io.lines(folder .. "/scenario.txt") do
  local words = {}
  for word in line:gsub("#.*", ""):gmatch("%S+") do words[#words + 1] = tonumber(word) or word end
  if words[1] then
    local is_done, message = pcall(calls[words[1]], unpack(words, 2))
    if not is_done then say("refused", enums.result[message:match("%[([%w_]+)%]$")] or error(message, 0)) end
    print_events()
  end
end
