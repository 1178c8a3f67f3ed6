-- The enums of bosskit.h. Each table maps a number to its word and the word back to its number.

---@param first integer
---@param words string
---@return table
local function enum(first, words)
  local both_ways, number = {}, first
  for word in words:gmatch("%S+") do
    both_ways[number], both_ways[word] = word, number
    number = number + 1
  end
  return both_ways
end

return {
  result = enum(0, [[ok events_full argument no_memory no_space compile name stale not_finite order format cut_off
    damaged newer mismatch]]),
  type = enum(1, "number duration angle truth point text stage"),
  stage = enum(1, "windup active recover"),
  explain = enum(0, "nothing choices statements"),
  report = enum(0, "succeeded failed hold"),
  outcome = enum(1, "succeeded failed aborted"),
  shape = enum(1, "arc circle box"),
  verdict = enum(0, "open not_reached tried when cooldown cooldown_picks max_streak max_uses not_forced vetoed forced"),
  event = enum(1, [[state_entered state_left move_began move_ended stage_began telegraph hit_opened hit_closed
    hit_placed shot heal spawn emit action_began action_ended steering_began steering_ended token_taken token_returned
    aimed stopped fault test_ended decision option score picked statement]]),
  intent = { armored = 1, invulnerable = 2, blocking = 4, parrying = 8, stopped = 16 },
}
