-- Written by `make bindings` from include/bosskit/. Edit the headers, not this file.
return {
  MAX_TAGS = 8,
  MAX_TEAMS = 8,
  OUTLINE_POINTS = 66,
  VERSION = "0.2.0",

  -- Each gives a zeroed struct the values of its default function.
  set_defaults = {
    bk_compile_def = function() end,
    bk_world_def = function(def)
      def.units_per_metre = 1
      def.max_agents = 64
      def.max_candidates = 16
      def.event_bytes = 65536
      def.lanes = 1
      def.max_catch_up = 8
    end,
    bk_agent_def = function(def)
      def.facing.x = 1
      def.team = -1
    end,
    bk_combat_def = function(def)
      def.team_count = 8
      def.max_agentless = 8
      def.max_hits = 64
      def.max_shots = 512
      def.gravity = 30
    end,
    bk_fighter_def = function(def)
      def.facing.x = 1
      def.team = -1
      def.radius = 0.5
      def.max_hp = 100
      def.stature = 2
    end,
  },
}
