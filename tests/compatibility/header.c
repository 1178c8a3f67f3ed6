// What compiled games and bindings rely on in the header: constants, signatures and, on 64-bit machines, the places of
// fields. A release may add lines here, but never change one.
#include <bosskit/bosskit.h>

#define IS(constant, value) _Static_assert((constant) == (value), #constant);
#define CALL(name, ...) _Static_assert(_Generic(&(name), __VA_ARGS__ : 1, default : 0), #name);
#define AT(field, offset) _Static_assert(offsetof(STRUCT, field) == (offset), #field);
#define FIXED_SIZE(bytes) _Static_assert(sizeof(STRUCT) == (bytes), "a struct without `size` cannot grow");

// clang-format off
IS(BK_OK, 0) IS(BK_EVENTS_FULL, 1) IS(BK_ERROR_ARGUMENT, 2) IS(BK_ERROR_NO_MEMORY, 3) IS(BK_ERROR_NO_SPACE, 4)
IS(BK_ERROR_COMPILE, 5) IS(BK_ERROR_NAME, 6) IS(BK_ERROR_STALE, 7) IS(BK_ERROR_NOT_FINITE, 8) IS(BK_ERROR_ORDER, 9)
IS(BK_ERROR_FORMAT, 10) IS(BK_ERROR_CUT_OFF, 11) IS(BK_ERROR_DAMAGED, 12) IS(BK_ERROR_NEWER, 13)
IS(BK_ERROR_MISMATCH, 14) IS(BK_ERROR_DIVERGED, 15) IS(BK_FINISHED, 16)
IS(BK_TYPE_NONE, 0) IS(BK_TYPE_NUMBER, 1) IS(BK_TYPE_DURATION, 2) IS(BK_TYPE_ANGLE, 3) IS(BK_TYPE_TRUTH, 4)
IS(BK_TYPE_POINT, 5) IS(BK_TYPE_TEXT, 6) IS(BK_TYPE_STAGE, 7)
IS(BK_STAGE_NONE, 0) IS(BK_STAGE_WINDUP, 1) IS(BK_STAGE_ACTIVE, 2) IS(BK_STAGE_RECOVER, 3)
IS(BK_EXPLAIN_NOTHING, 0) IS(BK_EXPLAIN_CHOICES, 1) IS(BK_EXPLAIN_STATEMENTS, 2)
IS(BK_ROLE_ENEMY, 0) IS(BK_ROLE_PLAYER, 1) IS(BK_ROLE_ALLY, 2) IS(BK_ROLE_BOT, 3) IS(BK_ROLE_TEST, 4)
IS(BK_MEMBER_PARAM, 0) IS(BK_MEMBER_VAR, 1) IS(BK_MEMBER_INPUT, 2) IS(BK_MEMBER_TIMER, 3) IS(BK_MEMBER_METER, 4)
IS(BK_MEMBER_EVENT, 5) IS(BK_MEMBER_ACTION, 6) IS(BK_MEMBER_MOVE, 7) IS(BK_MEMBER_TREE, 8) IS(BK_MEMBER_STATE, 9)
IS(BK_INTENT_ARMORED, 1) IS(BK_INTENT_INVULNERABLE, 2) IS(BK_INTENT_BLOCKING, 4) IS(BK_INTENT_PARRYING, 8)
IS(BK_INTENT_STOPPED, 16)
IS(BK_REPORT_SUCCEEDED, 0) IS(BK_REPORT_FAILED, 1) IS(BK_REPORT_HOLD, 2)
IS(BK_EVENT_STATE_ENTERED, 1) IS(BK_EVENT_STATE_LEFT, 2) IS(BK_EVENT_MOVE_BEGAN, 3) IS(BK_EVENT_MOVE_ENDED, 4)
IS(BK_EVENT_STAGE_BEGAN, 5) IS(BK_EVENT_TELEGRAPH, 6) IS(BK_EVENT_HIT_OPENED, 7) IS(BK_EVENT_HIT_CLOSED, 8)
IS(BK_EVENT_HIT_PLACED, 9) IS(BK_EVENT_SHOT, 10) IS(BK_EVENT_HEAL, 11) IS(BK_EVENT_SPAWN, 12) IS(BK_EVENT_EMIT, 13)
IS(BK_EVENT_ACTION_BEGAN, 14) IS(BK_EVENT_ACTION_ENDED, 15) IS(BK_EVENT_STEERING_BEGAN, 16)
IS(BK_EVENT_STEERING_ENDED, 17) IS(BK_EVENT_TOKEN_TAKEN, 18) IS(BK_EVENT_TOKEN_RETURNED, 19) IS(BK_EVENT_AIMED, 20)
IS(BK_EVENT_STOPPED, 21) IS(BK_EVENT_FAULT, 22) IS(BK_EVENT_TEST_ENDED, 23) IS(BK_EVENT_DECISION, 24)
IS(BK_EVENT_OPTION, 25) IS(BK_EVENT_SCORE, 26) IS(BK_EVENT_PICKED, 27) IS(BK_EVENT_STATEMENT, 28)
IS(BK_OUTCOME_SUCCEEDED, 1) IS(BK_OUTCOME_FAILED, 2) IS(BK_OUTCOME_ABORTED, 3)
IS(BK_SHAPE_ARC, 1) IS(BK_SHAPE_CIRCLE, 2) IS(BK_SHAPE_BOX, 3)
IS(BK_FAULT_TOO_MUCH_WORK, 1) IS(BK_FAULT_NOT_A_NUMBER, 2) IS(BK_FAULT_QUEUE_FULL, 3)
IS(BK_VERDICT_OPEN, 0) IS(BK_VERDICT_NOT_REACHED, 1) IS(BK_VERDICT_TRIED, 2) IS(BK_VERDICT_WHEN, 3)
IS(BK_VERDICT_COOLDOWN, 4) IS(BK_VERDICT_COOLDOWN_PICKS, 5) IS(BK_VERDICT_MAX_STREAK, 6) IS(BK_VERDICT_MAX_USES, 7)
IS(BK_VERDICT_NOT_FORCED, 8) IS(BK_VERDICT_VETOED, 9) IS(BK_VERDICT_FORCED, 10)
IS(BK_MAX_TAGS, 8) IS(BK_MAX_TEAMS, 8)

CALL(bk_version, const char *(*)(void))
CALL(bk_result_text, const char *(*)(bk_result))
CALL(bk_name_of, bk_name (*)(const char *))
CALL(bk_direction_of, bk_vec2 (*)(double))
CALL(bk_angle_of, double (*)(bk_vec2))
CALL(bk_turn_toward, bk_vec2 (*)(bk_vec2, bk_vec2, double))
CALL(bk_compile_def_default, bk_compile_def (*)(void))
CALL(bk_compile, bk_result (*)(const bk_compile_def *, bk_program **))
CALL(bk_program_free, void (*)(bk_program *))
CALL(bk_program_diagnostic, bool (*)(const bk_program *, int, bk_diagnostic *))
CALL(bk_program_source, bool (*)(const bk_program *, int, bk_source *))
CALL(bk_program_tick_rate, int (*)(const bk_program *))
CALL(bk_program_enemy, bool (*)(const bk_program *, int, bk_enemy_info *))
CALL(bk_program_member, bool (*)(const bk_program *, bk_name, int, bk_member_info *))
CALL(bk_program_encounter, bool (*)(const bk_program *, int, bk_encounter_info *))
CALL(bk_program_text, const char *(*)(const bk_program *, bk_name))
CALL(bk_world_def_default, bk_world_def (*)(void))
CALL(bk_world_size, size_t (*)(const bk_world_def *))
CALL(bk_world_init, bk_result (*)(const bk_world_def *, void *, size_t, bk_world **))
CALL(bk_world_set_param, bk_result (*)(bk_world *, bk_name, bk_value))
CALL(bk_world_text, const char *(*)(const bk_world *, bk_name))
CALL(bk_agent_def_default, bk_agent_def (*)(void))
CALL(bk_agent_add, bk_result (*)(bk_world *, const bk_agent_def *, bk_agent *))
CALL(bk_agent_remove, bk_result (*)(bk_world *, bk_agent))
CALL(bk_agent_index, int (*)(bk_agent))
CALL(bk_agent_sense, bk_result (*)(bk_world *, bk_agent, const bk_senses *))
CALL(bk_agent_sense_for_bot, bk_result (*)(bk_world *, bk_agent, const bk_senses *))
CALL(bk_agent_set, bk_result (*)(bk_world *, bk_agent, bk_value))
CALL(bk_agent_get, bk_result (*)(const bk_world *, bk_agent, bk_name, bk_value *))
CALL(bk_agent_raise, bk_result (*)(bk_world *, bk_agent, bk_name, const bk_value *, int))
CALL(bk_agent_report, bk_result (*)(bk_world *, bk_agent, uint32_t, bk_report))
CALL(bk_agent_refuse_spawn, bk_result (*)(bk_world *, bk_agent, bk_name, int))
CALL(bk_agent_set_rate, bk_result (*)(bk_world *, bk_agent, double))
CALL(bk_agent_intent, bk_result (*)(const bk_world *, bk_agent, bk_intent *))
CALL(bk_agent_running, int (*)(const bk_world *, bk_agent, bk_place *, int))
CALL(bk_world_set_candidates, bk_result (*)(bk_world *, int, const bk_body *, int, size_t))
CALL(bk_world_staging, double *(*)(bk_world *, bk_name))
CALL(bk_world_next_changed, bk_agent (*)(bk_world *, bk_agent))
CALL(bk_world_step, bk_result (*)(bk_world *))
CALL(bk_world_advance, bk_result (*)(bk_world *, double, int *))
CALL(bk_agent_step, bk_result (*)(bk_world *, bk_agent))
CALL(bk_world_begin, bk_result (*)(bk_world *))
CALL(bk_world_run, bk_result (*)(bk_world *, int))
CALL(bk_world_end, bk_result (*)(bk_world *))
CALL(bk_world_next_event, bool (*)(bk_world *, bk_event *))
CALL(bk_event_arg, const bk_value *(*)(const bk_event *, bk_name))
CALL(bk_world_snapshot, bk_result (*)(const bk_world *, void *, size_t, size_t *))
CALL(bk_world_restore, bk_result (*)(bk_world *, const void *, size_t))
CALL(bk_world_save, bk_result (*)(const bk_world *, void *, size_t, size_t *))
CALL(bk_world_load, bk_result (*)(bk_world *, const void *, size_t))
CALL(bk_world_reload, bk_result (*)(bk_world *, bk_world *, void *, size_t))
CALL(bk_world_record, bk_result (*)(bk_world *, void *, size_t))
CALL(bk_world_recording, bk_result (*)(bk_world *, size_t *))
CALL(bk_replay_open, bk_result (*)(const bk_replay_def *, bk_replay **))
CALL(bk_replay_free, void (*)(bk_replay *))
CALL(bk_replay_step, bk_result (*)(bk_replay *))
CALL(bk_replay_seek, bk_result (*)(bk_replay *, uint32_t))
CALL(bk_replay_tick, uint32_t (*)(const bk_replay *))
CALL(bk_replay_length, uint32_t (*)(const bk_replay *))
CALL(bk_replay_world, bk_world *(*)(const bk_replay *))
CALL(bk_replay_program, const bk_program *(*)(const bk_replay *, int))

#if UINTPTR_MAX == UINT64_MAX
#define STRUCT bk_vec2
AT(x, 0) AT(y, 8) FIXED_SIZE(16)
#undef STRUCT
#define STRUCT bk_value
AT(name, 0) AT(type, 4) AT(x, 8) AT(y, 16) FIXED_SIZE(24)
#undef STRUCT
#define STRUCT bk_place
AT(file, 0) AT(line, 8) AT(column, 12) FIXED_SIZE(16)
#undef STRUCT
#define STRUCT bk_source
AT(path, 0) AT(text, 8) AT(size, 16) FIXED_SIZE(24)
#undef STRUCT
#define STRUCT bk_compile_def
AT(size, 0) AT(source_count, 4) AT(sources, 8) AT(files, 16) AT(file_count, 24) AT(setting_count, 28) AT(settings, 32)
AT(solo, 40) AT(bot_body, 48) AT(tick_rate, 56) AT(explain, 60) AT(read, 64) AT(allocate, 72) AT(release, 80)
AT(context, 88)
#undef STRUCT
#define STRUCT bk_diagnostic
AT(size, 0) AT(is_error, 4) AT(length, 8) AT(place, 16) AT(code, 32) AT(message, 40) AT(help, 48) AT(text, 56)
#undef STRUCT
#define STRUCT bk_enemy_info
AT(size, 0) AT(name, 4) AT(role, 8) AT(is_used, 12) AT(text, 16) AT(place, 24)
#undef STRUCT
#define STRUCT bk_member_info
AT(size, 0) AT(kind, 4) AT(text, 8) AT(place, 16) AT(value, 32) AT(low, 56) AT(high, 64) AT(is_share, 72)
AT(parent, 76)
#undef STRUCT
#define STRUCT bk_entrant
AT(enemy, 0) AT(wave, 4) AT(count, 8) AT(is_placed, 12) AT(at, 16) FIXED_SIZE(32)
#undef STRUCT
#define STRUCT bk_encounter_info
AT(size, 0) AT(name, 4) AT(text, 8) AT(place, 16) AT(is_used, 32) AT(width, 40) AT(depth, 48) AT(limit, 56)
AT(wave_count, 64) AT(entrant_count, 68) AT(entrants, 72)
#undef STRUCT
#define STRUCT bk_world_def
AT(size, 0) AT(program_count, 4) AT(programs, 8) AT(seed, 16) AT(units_per_metre, 24) AT(max_agents, 32)
AT(max_queued, 36) AT(max_candidates, 40) AT(event_bytes, 44) AT(lanes, 48) AT(max_catch_up, 52) AT(timed_actions, 56)
AT(staged_count, 60) AT(staged, 64)
#undef STRUCT
#define STRUCT bk_agent_def
AT(size, 0) AT(enemy, 4) AT(position, 8) AT(facing, 24) AT(owner, 40) AT(team, 44) AT(seed, 48)
#undef STRUCT
#define STRUCT bk_body
AT(id, 0) AT(position, 8) AT(facing, 24) AT(height, 40) AT(hp, 48) AT(max_hp, 56) AT(stage, 64) AT(visible, 68)
AT(doing, 72) FIXED_SIZE(104)
#undef STRUCT
#define STRUCT bk_senses
AT(size, 0) AT(threatened, 4) AT(position, 8) AT(facing, 24) AT(height, 40) AT(hp, 48) AT(threat_time, 56)
AT(threat_position, 64) AT(target, 80) AT(owner, 184)
#undef STRUCT
#define STRUCT bk_intent
AT(size, 0) AT(flags, 4) AT(velocity, 8) AT(destination, 24) AT(speed, 40) AT(advance, 48) AT(facing, 64)
AT(turn_rate, 80) AT(radius, 88) AT(max_hp, 96) AT(damage_taken, 104) AT(progress, 112) AT(time_left, 120)
AT(fraction, 128) AT(target, 136) AT(state, 144) AT(move, 148) AT(stage, 152) AT(steering_serial, 156)
AT(move_serial, 160) AT(stage_serial, 164) AT(doing, 168)
#undef STRUCT
#define STRUCT bk_event
AT(size, 0) AT(kind, 4) AT(agent, 8) AT(tick, 12) AT(name, 16) AT(serial, 20) AT(detail, 24) AT(arg_count, 28)
AT(sequence, 32) AT(args, 40) AT(place, 48)
#undef STRUCT
#define STRUCT bk_replay_def
AT(size, 0) AT(explain, 4) AT(recording, 8) AT(recording_size, 16) AT(allocate, 24) AT(release, 32) AT(context, 40)
#undef STRUCT
#endif
