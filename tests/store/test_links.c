// The link to the studio, forcing, and recordings of games that roll back.
#include "skirmish.h"

#include "store/live_replay.h"

#include <stdio.h>

#define TOKEN "1-00112233445566778899aabbccddeeff"
#define LINK_BYTES (1 << 17)
#define SAY(world, text) bk_link_receive(world, text, sizeof(text))

static const char GOLEM[] = "enemy Golem {\n"
                            "  var cries = 0\n"
                            "  move slam { windup 1s armor; active 0.2s { hit(circle(2), damage: 5) }; recover 1s }\n"
                            "  move roar(volume = 3) { active 0.5s { cries += volume } }\n"
                            "  brain { state calm { slam }; state angry { wait } }\n"
                            "}\n";

// The studio's end, which replays each piece and fails at a tick that differs.
typedef struct watcher {
  bk_replay *replay;
  bytes piece;
  uint32_t ticks, starts;
} watcher;

static void watch(watcher *self, bk_world *world) {
  const void *waiting = NULL;
  size_t size = 0;
  while (bk_link_send(world, size, &waiting, &size) == BK_OK && size) {
    const uint8_t *message = waiting;
    bytes piece = copy_of(message + 1, size - 1);
    assert_in_range(message[0], 0, 1);
    if (message[0]) bk_replay_free(self->replay);
    self->starts += message[0];
    assert_int_equal(message[0] ? open_replay(piece, BK_EXPLAIN_CHOICES, &self->replay)
                                : bki_continue_replay(self->replay, piece.data, piece.size),
                     BK_OK);
    free(self->piece.data);
    self->piece = piece;
    assert_int_equal(replay_to_end(self->replay, &(uint64_t){0}), BK_FINISHED);
    self->ticks += bk_replay_tick(self->replay);
  }
}

static void free_watcher(const watcher *self) {
  bk_replay_free(self->replay);
  free(self->piece.data);
}

static uint8_t link_memory[LINK_BYTES];

static watcher attach(bk_world *world) {
  watcher studio = {.replay = NULL};
  assert_int_equal(bk_link_open(world, TOKEN, false, link_memory, LINK_BYTES), BK_OK);
  assert_int_equal(SAY(world, "key\0008899aabbccddeeff"), BK_OK);
  assert_int_equal(SAY(world, "watch"), BK_OK);
  watch(&studio, world);
  return studio;
}

static size_t waiting_bytes(bk_world *world) {
  const void *waiting = NULL;
  size_t size = 0;
  bk_link_send(world, 0, &waiting, &size);
  return size;
}

static bk_intent step(bk_world *world, bk_agent agent) {
  bk_intent intent = {.size = sizeof intent};
  assert_int_equal(bk_world_step(world), BK_OK);
  hash_events(world, 0);
  assert_int_equal(bk_agent_intent(world, agent, &intent), BK_OK);
  return intent;
}

static double cries_of(const bk_world *world, bk_agent agent) {
  bk_value value;
  assert_int_equal(bk_agent_get(world, agent, bk_name_of("cries"), &value), BK_OK);
  return value.x;
}

static void a_move_or_a_state_can_be_forced(void **state) {
  (void)state;
  bk_program *program = program_of(GOLEM);
  bk_world *world = world_of(program, NULL);
  bk_agent golem = add_agent(world, "Golem");
  assert_int_equal(bk_agent_force(world, golem, bk_name_of("roar")), BK_ERROR_ORDER);
  assert_int_equal(step(world, golem).move, bk_name_of("slam"));
  assert_int_equal(bk_agent_force(world, golem, bk_name_of("cries")), BK_ERROR_NAME);
  assert_int_equal(bk_agent_force(world, golem + 1, bk_name_of("roar")), BK_ERROR_STALE);
  assert_int_equal(bk_agent_force(world, golem, bk_name_of("roar")), BK_OK);
  bk_event event = {.size = sizeof event};
  assert_true(bk_world_next_event(world, &event) && event.kind == BK_EVENT_MOVE_ENDED);
  assert_int_equal(event.detail, BK_OUTCOME_ABORTED);
  for (int tick = 0; tick < 30; tick++) {
    bytes save = save_of(world);
    assert_int_equal(bk_world_load(world, save.data, save.size), BK_OK);
    free(save.data);
    assert_int_equal(step(world, golem).move, bk_name_of("roar"));
  }
  assert_true(cries_of(world, golem) == 3);
  assert_int_equal(step(world, golem).move, bk_name_of("slam"));
  assert_int_equal(bk_agent_force(world, golem, bk_name_of("angry")), BK_OK);
  bk_intent intent = step(world, golem);
  assert_true(intent.state == bk_name_of("angry") && !intent.move);
  free(world);
  bk_program_free(program);
}

static void force_something(const skirmish *game, const bk_program *program, int *forced) {
  bk_member_info member = {.size = sizeof member};
  int count = 0;
  while (bk_program_member(program, bk_name_of("Beast"), count, &member)) count++;
  bk_program_member(program, bk_name_of("Beast"), (int)game->frame % (count ? count : 1), &member);
  *forced += bk_agent_force(game->world, bk_world_next_agent(game->world, 0, NULL), member.value.name) == BK_OK;
}

static void the_studio_follows_a_game_that_also_records(void **state) {
  (void)state;
  static uint8_t buffer[1 << 20];
  bk_program *program = program_in_file(MENAGERIE);
  skirmish game = {.world = combat_world_of(program, 1, NULL)};
  assert_int_equal(bk_world_record(game.world, buffer, sizeof buffer), BK_OK);
  run_skirmish(&game, 50);
  watcher studio = attach(game.world);
  int forced = 0;
  while (game.frame < 600) {
    run_skirmish(&game, game.frame + 7);
    force_something(&game, program, &forced);
    watch(&studio, game.world);
  }
  assert_int_equal(bk_combat_step(game.world), BK_OK);
  watch(&studio, game.world);
  assert_true(forced > 5 && studio.starts == 1 && studio.ticks > 600);
  assert_int_equal(bk_combat_hash(bk_replay_world(studio.replay)), bk_combat_hash(game.world));
  bytes recording = {buffer, 0};
  assert_int_equal(bk_world_recording(game.world, &recording.size), BK_OK);
  bk_replay *replay = NULL;
  assert_int_equal(open_replay(recording, BK_EXPLAIN_NOTHING, &replay), BK_OK);
  assert_int_equal(replay_to_end(replay, &(uint64_t){0}), BK_FINISHED);
  bk_replay_free(replay);
  free_watcher(&studio);
  free(game.world);
  bk_program_free(program);
}

// The link's block is all the memory there is. The studio reads nothing for the second quarter of an hour.
static void an_hour_fits_and_a_stalled_studio_catches_up(void **state) {
  (void)state;
  bk_program *program = program_of(GOLEM);
  bk_world *world = world_of(program, NULL);
  bk_agent golem = add_agent(world, "Golem");
  watcher studio = attach(world);
  const uint32_t quarter = 15 * 60 * 60;
  for (uint32_t tick = 0; tick < 4 * quarter; tick++) {
    step(world, golem);
    if (tick / quarter != 1 && tick % 10 == 9) watch(&studio, world);
  }
  assert_int_equal(studio.starts, 2);
  assert_int_equal(studio.ticks, 3 * quarter - 10);
  assert_same_and_free(save_of(bk_replay_world(studio.replay)), save_of(world));
  free_watcher(&studio);
  free(world);
  bk_program_free(program);
}

static void without_the_token_nothing_is_read_or_changed(void **state) {
  (void)state;
  static const struct {
    char text[40];
    size_t size;
  } openings[] = {{"watch", 6}, {"key\0008899aabbccddeef0", 21}, {"key\0000011223344556677", 21}, {"key", 4}};
  bk_program *program = program_of(GOLEM);
  bk_world *world = world_of(program, NULL);
  step(world, add_agent(world, "Golem"));
  bytes before = save_of(world);
  for (size_t i = 0; i < sizeof openings / sizeof *openings; i++) {
    assert_int_equal(bk_link_open(world, TOKEN, false, link_memory, LINK_BYTES), BK_OK);
    assert_int_equal(waiting_bytes(world), 0);
    assert_int_equal(bk_link_receive(world, openings[i].text, openings[i].size), BK_ERROR_MISMATCH);
    assert_int_equal(SAY(world, "key\0008899aabbccddeeff"), BK_ERROR_MISMATCH);
    assert_int_equal(SAY(world, "watch"), BK_ERROR_MISMATCH);
    assert_int_equal(SAY(world, "edit\0main.boss\0enemy Golem { brain { wait } }"), BK_ERROR_MISMATCH);
    assert_int_equal(waiting_bytes(world), 0);
    assert_false(bk_link_next_edit(world, &(int){0}, &(bk_program *){NULL}));
  }
  assert_same_and_free(before, save_of(world));
  assert_int_equal(bk_link_open(world, "1-0011", false, link_memory, LINK_BYTES), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_link_open(world, "7000" TOKEN, false, link_memory, LINK_BYTES), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_link_open(world, TOKEN, false, link_memory, 100), BK_ERROR_NO_SPACE);
  assert_int_equal(bk_link_open(world, NULL, false, NULL, 0), BK_OK);
  assert_int_equal(SAY(world, "watch"), BK_ERROR_ORDER);
  free(world);
  bk_program_free(program);
}

static void a_bare_socket_gets_a_websockets_bytes(void **state) {
  (void)state;
  static const char answer[] = "HTTP/1.1 101 Switching Protocols\r\n\r\n\x82\x15key\0008899aabbccddeeff\0\x82\x06watch";
  bk_program *program = program_of(GOLEM);
  bk_world *world = world_of(program, NULL);
  assert_int_equal(bk_link_open(world, TOKEN, true, link_memory, LINK_BYTES), BK_OK);
  const void *waiting = NULL;
  size_t size = 0;
  assert_int_equal(bk_link_send(world, 0, &waiting, &size), BK_OK);
  assert_memory_equal(waiting, "GET /game/0011223344556677 HTTP/1.1\r\nHost: 127.0.0.1:1\r\n", 56);
  for (size_t i = 0; i < sizeof answer; i++) assert_int_equal(bk_link_receive(world, answer + i, 1), BK_OK);
  assert_int_equal(bk_link_send(world, size, &waiting, &size), BK_OK);
  const uint8_t *frame = waiting;
  assert_memory_equal(frame, "\x82\xfe", 2);
  assert_int_equal(frame[2] * 256 + frame[3], size - 8);
  assert_memory_equal(frame + 4, "\0\0\0\0\1BOSSGAME", 13);
  assert_int_equal(bk_link_receive(world, "\x88", 1), BK_FINISHED);
  free(world);
  bk_program_free(program);
}

static bool save_in_studio(bk_world *world, const bk_program *program, const char *text, bk_program **out) {
  bk_source source;
  char message[512];
  assert_true(bk_program_source(program, 0, &source));
  int length = snprintf(message, sizeof message, "edit%c%s%c%s", 0, source.path, 0, text);
  assert_int_equal(bk_link_receive(world, message, (size_t)length + 1), BK_OK);
  return bk_link_next_edit(world, &(int){0}, out);
}

static void a_save_gives_a_program_and_the_link_outlives_the_reload(void **state) {
  (void)state;
  bk_program *program = program_of(GOLEM);
  bk_world *world = world_of(program, NULL);
  bk_agent golem = add_agent(world, "Golem");
  watcher studio = attach(world);
  step(world, golem);
  bk_program *edited = NULL;
  assert_false(save_in_studio(world, program, GOLEM, &edited));
  assert_false(save_in_studio(world, program, "enemy Golem {", &edited));
  assert_true(save_in_studio(world, program, "enemy Golem { var cries = 0; brain { cries = 7; wait } }", &edited));
  bk_world *fresh = world_of(edited, NULL);
  uint8_t scratch[4096];
  assert_int_equal(bk_world_reload(fresh, world, scratch, sizeof scratch), BK_OK);
  assert_int_equal(SAY(world, "watch"), BK_ERROR_ORDER);
  assert_false(bk_link_next_edit(fresh, &(int){0}, &(bk_program *){NULL}));
  step(fresh, golem);
  watch(&studio, fresh);
  assert_true(studio.starts == 1 && cries_of(bk_replay_world(studio.replay), golem) == 7);
  free_watcher(&studio);
  free(world);
  free(fresh);
  bk_program_free(program);
  bk_program_free(edited);
}

enum { DEPTH = 11, FRAMES = 200 };

// Each frame goes back DEPTH frames, runs them again, and then runs a new one.
static void roll_back_every_frame(skirmish *game, watcher *studio) {
  size_t size = 0;
  bk_world_snapshot(game->world, NULL, 0, &size);
  uint8_t *snapshots = malloc(size * (DEPTH + 1));
  for (uint32_t end = 1; end <= FRAMES; end++) {
    if (game->frame > DEPTH) {
      game->frame -= DEPTH;
      assert_int_equal(bk_world_restore(game->world, snapshots + game->frame % (DEPTH + 1) * size, size), BK_OK);
    }
    for (; game->frame < end; run_skirmish(game, game->frame + 1))
      assert_int_equal(bk_world_snapshot(game->world, snapshots + game->frame % (DEPTH + 1) * size, size, &size),
                       BK_OK);
    watch(studio, game->world);
  }
  free(snapshots);
}

static void a_recording_holds_only_the_ticks_that_stood(void **state) {
  (void)state;
  static uint8_t buffer[1 << 22];
  bk_program *program = program_in_file(MENAGERIE);
  skirmish game = {.world = combat_world_of(program, 1, NULL)};
  assert_int_equal(bk_world_record(game.world, buffer, sizeof buffer), BK_OK);
  watcher studio = attach(game.world);
  roll_back_every_frame(&game, &studio);
  assert_int_equal(bk_combat_step(game.world), BK_OK);
  size_t size = 0;
  assert_int_equal(bk_world_recording(game.world, &size), BK_OK);
  assert_same_and_free(copy_of(buffer, size), record_skirmish(program, FRAMES, &(uint64_t){0}));
  assert_in_range(studio.ticks, FRAMES, 2 * FRAMES); // A frame has a tick and a half.
  free_watcher(&studio);
  free(game.world);
  bk_program_free(program);
}

static void a_snapshot_of_an_undone_future_is_recorded_whole(void **state) {
  (void)state;
  static uint8_t buffer[1 << 16];
  bk_program *program = program_of(GOLEM);
  bk_world *world = world_of(program, NULL);
  bk_agent golem = add_agent(world, "Golem");
  assert_int_equal(bk_world_record(world, buffer, sizeof buffer), BK_OK);
  size_t size = 0;
  bk_world_snapshot(world, NULL, 0, &size);
  uint8_t *snapshots = malloc(2 * size);
  for (size_t i = 0; i < 2; i++) {
    step(world, golem);
    assert_int_equal(bk_world_snapshot(world, snapshots + i * size, size, &size), BK_OK);
  }
  assert_int_equal(bk_world_restore(world, snapshots, size), BK_OK);
  assert_int_equal(bk_agent_force(world, golem, bk_name_of("roar")), BK_OK);
  for (int tick = 0; tick < 5; tick++) step(world, golem);
  assert_int_equal(bk_world_restore(world, snapshots + size, size), BK_OK);
  step(world, golem);
  bytes recording = {buffer, 0};
  assert_int_equal(bk_world_recording(world, &recording.size), BK_OK);
  bk_replay *replay = NULL;
  assert_int_equal(open_replay(recording, BK_EXPLAIN_NOTHING, &replay), BK_OK);
  assert_int_equal(replay_to_end(replay, &(uint64_t){0}), BK_FINISHED);
  assert_int_equal(bk_replay_length(replay), 1 + 5 + 1);
  assert_same_and_free(save_of(bk_replay_world(replay)), save_of(world));
  bk_replay_free(replay);
  free(snapshots);
  free(world);
  bk_program_free(program);
}

static void the_studio_can_force_a_move_and_stop_watching(void **state) {
  (void)state;
  bk_program *program = program_of(GOLEM);
  bk_world *world = world_of(program, NULL);
  bk_agent golem = add_agent(world, "Golem");
  watcher studio = attach(world);
  step(world, golem);
  char message[64];
  int length = snprintf(message, sizeof message, "force%c%u%croar", 0, golem, 0);
  assert_int_equal(bk_link_receive(world, message, (size_t)length + 1), BK_OK);
  assert_int_equal(SAY(world, "a command of a later studio"), BK_OK);
  assert_int_equal(step(world, golem).move, bk_name_of("roar"));
  watch(&studio, world);
  assert_int_equal(studio.ticks, 2);
  assert_int_equal(SAY(world, "rest"), BK_OK);
  step(world, golem);
  assert_int_equal(waiting_bytes(world), 0);
  free_watcher(&studio);
  free(world);
  bk_program_free(program);
}

static void a_recording_for_the_studio_starts_once_the_events_are_read(void **state) {
  (void)state;
  bk_program *program = program_of(GOLEM);
  bk_world *world = world_of(program, NULL);
  add_agent(world, "Golem");
  assert_int_equal(bk_world_step(world), BK_OK);
  watcher studio = attach(world);
  assert_int_equal(studio.starts, 0);
  hash_events(world, 0);
  watch(&studio, world);
  assert_int_equal(studio.starts, 1);
  free_watcher(&studio);
  free(world);
  bk_program_free(program);
}

static void a_bad_call_on_the_link_is_refused(void **state) {
  (void)state;
  static const char *const tokens[] = {"",       "-00112233445566778899aabbccddeeff", "0" TOKEN, "700000" TOKEN, "80",
                                       TOKEN "g"};
  bk_program *program = program_of(GOLEM);
  bk_world *world = world_of(program, NULL);
  const void *waiting = NULL;
  size_t size = 0;
  for (size_t i = 0; i < sizeof tokens / sizeof *tokens; i++)
    assert_int_equal(bk_link_open(world, tokens[i], false, link_memory, LINK_BYTES), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_link_send(world, 0, &waiting, &size), BK_ERROR_ORDER);
  assert_int_equal(bk_link_open(NULL, TOKEN, false, link_memory, LINK_BYTES), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_link_open(world, TOKEN, false, link_memory, LINK_BYTES), BK_OK);
  assert_int_equal(bk_link_receive(NULL, "", 1), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_link_receive(world, NULL, 1), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_link_send(NULL, 0, &waiting, &size), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_link_send(world, 0, NULL, &size), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_link_send(world, 0, &waiting, NULL), BK_ERROR_ARGUMENT);
  assert_int_equal(bk_link_send(world, 1, &waiting, &size), BK_ERROR_ARGUMENT);
  assert_false(bk_link_next_edit(NULL, &(int){0}, &(bk_program *){NULL}));
  assert_false(bk_link_next_edit(world, NULL, &(bk_program *){NULL}));
  assert_false(bk_link_next_edit(world, &(int){0}, NULL));
  assert_int_equal(bk_link_receive(world, NULL, 0), BK_ERROR_DAMAGED);
  free(world);
  bk_program_free(program);
}

static void open_bare_socket(bk_world *world, void *memory, size_t size) {
  assert_int_equal(bk_link_open(world, TOKEN, true, memory, size), BK_OK);
  assert_int_equal(SAY(world, "HTTP/1.1 101 Switching Protocols\r\n\r\n\x82\x15key\0008899aabbccddeeff"), BK_OK);
}

static void a_bare_socket_refuses_what_is_not_the_studios(void **state) {
  (void)state;
  static const struct {
    char bytes[12];
    size_t size;
  } frames[] = {
      {"\x81", 1},                      // It is text.
      {"\x82\x86", 2},                  // It is masked.
      {"\x82\x00", 2},                  // It is empty.
      {"\x82\x7f\0\0\0\1\0\0\0\0", 10}, // It has 4 GiB.
      {"\x82\x04rest", 6},              // Its last text has no end.
  };
  bk_program *program = program_of(GOLEM);
  bk_world *world = world_of(program, NULL);
  for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
    open_bare_socket(world, link_memory, LINK_BYTES);
    assert_int_equal(bk_link_receive(world, frames[i].bytes, frames[i].size), BK_ERROR_DAMAGED);
  }
  assert_int_equal(bk_link_open(world, TOKEN, true, link_memory, LINK_BYTES), BK_OK);
  assert_int_equal(SAY(world, "HTTP/1.1 404 Not Found"), BK_ERROR_FORMAT);
  assert_int_equal(bk_link_open(world, TOKEN, true, link_memory, LINK_BYTES), BK_OK);
  bk_result result = SAY(world, "HTTP/1.1 101");
  for (int i = 0; i < LINK_BYTES && result == BK_OK; i++) result = SAY(world, "A header that never ends");
  assert_int_equal(result, BK_ERROR_FORMAT);
  free(world);
  bk_program_free(program);
}

// Writes an enemy, padded with spaces to that many bytes with its closing zero.
static void write_padded_enemy(char *out, size_t size) {
  snprintf(out, size, "%-*s", (int)size - 1, "enemy Golem { brain { wait } }");
}

// Sends an edit of that many bytes, and returns whether the game took it up. The length in its frame takes 2 or 8
// bytes; with 0 it has no frame.
static bool takes_long_edit(bk_world *world, size_t size, int length_bytes) {
  static const char start[] = "edit\0test.boss";
  static char message[LINK_BYTES];
  memcpy(message, start, sizeof start);
  write_padded_enemy(message + sizeof start, size - sizeof start);
  uint8_t head[10] = {0x82, length_bytes == 2 ? 126 : 127};
  for (int i = 0; i < length_bytes; i++) head[1 + length_bytes - i] = (uint8_t)((uint64_t)size >> 8 * i);
  if (length_bytes) assert_int_equal(bk_link_receive(world, head, 2 + (size_t)length_bytes), BK_OK);
  assert_int_equal(bk_link_receive(world, message, size), BK_OK);
  bk_program *edited = NULL;
  bool is_taken = bk_link_next_edit(world, &(int){0}, &edited);
  bk_program_free(edited);
  return is_taken;
}

static void a_long_edit_arrives_unless_it_does_not_fit(void **state) {
  (void)state;
  bk_program *program = program_of(GOLEM);
  bk_world *world = world_of(program, NULL);
  open_bare_socket(world, link_memory, LINK_BYTES);
  assert_true(takes_long_edit(world, 300, 2));
  assert_false(takes_long_edit(world, 70000, 8));
  assert_true(takes_long_edit(world, 300, 8));
  watcher studio = attach(world);
  assert_false(takes_long_edit(world, 70000, 0));
  assert_true(takes_long_edit(world, 300, 0));
  free_watcher(&studio);
  free(world);
  bk_program_free(program);
}

// Has the studio ask to watch over a bare socket, and returns the game's first frame.
static const uint8_t *first_frame(bk_world *world, void *memory, size_t capacity, size_t *size) {
  const void *waiting = NULL;
  open_bare_socket(world, memory, capacity);
  assert_int_equal(SAY(world, "\x82\x06watch"), BK_OK);
  assert_int_equal(bk_link_send(world, waiting_bytes(world), &waiting, size), BK_OK);
  return waiting;
}

static void a_large_world_goes_in_a_long_frame_or_is_said_not_to_fit(void **state) {
  (void)state;
  static char text[70000];
  static uint8_t large_memory[4 * LINK_BYTES];
  write_padded_enemy(text, sizeof text);
  bk_program *program = program_of(text);
  bk_world *world = world_of(program, NULL);
  size_t size = 0;
  const uint8_t *frame = first_frame(world, link_memory, LINK_BYTES, &size);
  assert_int_equal(size, 7);
  assert_memory_equal(frame, "\x82\x81\0\0\0\0\2", 7);
  frame = first_frame(world, large_memory, sizeof large_memory, &size);
  assert_memory_equal(frame, "\x82\xff\0\0\0\0\0", 7);
  assert_int_equal(frame[7] << 16 | frame[8] << 8 | frame[9], size - 14);
  assert_memory_equal(frame + 10, "\0\0\0\0\1BOSSGAME", 13);
  free(world);
  bk_program_free(program);
}

static void an_edit_to_a_used_file_keeps_the_other_files(void **state) {
  (void)state;
  static const char user[] = "use \"base\"\nenemy Golem : Base { }",
                    base[] = "enemy Base { var cries = 1; brain { wait } }";
  bk_compile_def def = bk_compile_def_default();
  def.sources = &(bk_source){"main.boss", user, strlen(user)};
  def.files = &(bk_source){"base.boss", base, strlen(base)};
  def.source_count = def.file_count = 1;
  bk_program *program = NULL, *edited = NULL;
  assert_int_equal(bk_compile(&def, &program), BK_OK);
  bk_world *world = world_of(program, NULL);
  watcher studio = attach(world);
  int index = -1;
  assert_int_equal(SAY(world, "edit\0other.boss\0enemy Other { }"), BK_OK);
  assert_false(bk_link_next_edit(world, &index, &edited));
  assert_int_equal(SAY(world, "edit\0base.boss\0enemy Base { var cries = 2; brain { wait } }"), BK_OK);
  assert_true(bk_link_next_edit(world, &index, &edited) && index == 0);
  bk_world *fresh = world_of(edited, NULL);
  bk_agent golem = add_agent(fresh, "Golem");
  step(fresh, golem);
  assert_true(cries_of(fresh, golem) == 2);
  free_watcher(&studio);
  free(world);
  free(fresh);
  bk_program_free(program);
  bk_program_free(edited);
}

static void a_snapshot_from_over_a_second_ago_is_recorded_whole(void **state) {
  (void)state;
  static uint8_t buffer[1 << 16];
  bk_program *program = program_of(GOLEM);
  for (uint32_t ticks = 60; ticks <= 61; ticks++) {
    bk_world *world = world_of(program, NULL);
    bk_agent golem = add_agent(world, "Golem");
    assert_int_equal(bk_world_record(world, buffer, sizeof buffer), BK_OK);
    size_t size = 0;
    bk_world_snapshot(world, NULL, 0, &size);
    void *snapshot = malloc(size);
    assert_int_equal(bk_world_snapshot(world, snapshot, size, &size), BK_OK);
    for (uint32_t tick = 0; tick < ticks; tick++) step(world, golem);
    assert_int_equal(bk_world_restore(world, snapshot, size), BK_OK);
    step(world, golem);
    bytes recording = {buffer, 0};
    assert_int_equal(bk_world_recording(world, &recording.size), BK_OK);
    bk_replay *replay = NULL;
    assert_int_equal(open_replay(recording, BK_EXPLAIN_NOTHING, &replay), BK_OK);
    assert_int_equal(replay_to_end(replay, &(uint64_t){0}), BK_FINISHED);
    assert_int_equal(bk_replay_length(replay), ticks == 60 ? 1 : 62);
    assert_same_and_free(save_of(bk_replay_world(replay)), save_of(world));
    bk_replay_free(replay);
    free(snapshot);
    free(world);
  }
  bk_program_free(program);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_move_or_a_state_can_be_forced),
      cmocka_unit_test(the_studio_follows_a_game_that_also_records),
      cmocka_unit_test(an_hour_fits_and_a_stalled_studio_catches_up),
      cmocka_unit_test(without_the_token_nothing_is_read_or_changed),
      cmocka_unit_test(a_bare_socket_gets_a_websockets_bytes),
      cmocka_unit_test(a_save_gives_a_program_and_the_link_outlives_the_reload),
      cmocka_unit_test(a_recording_holds_only_the_ticks_that_stood),
      cmocka_unit_test(a_snapshot_of_an_undone_future_is_recorded_whole),
      cmocka_unit_test(the_studio_can_force_a_move_and_stop_watching),
      cmocka_unit_test(a_recording_for_the_studio_starts_once_the_events_are_read),
      cmocka_unit_test(a_bad_call_on_the_link_is_refused),
      cmocka_unit_test(a_bare_socket_refuses_what_is_not_the_studios),
      cmocka_unit_test(a_long_edit_arrives_unless_it_does_not_fit),
      cmocka_unit_test(a_large_world_goes_in_a_long_frame_or_is_said_not_to_fit),
      cmocka_unit_test(an_edit_to_a_used_file_keeps_the_other_files),
      cmocka_unit_test(a_snapshot_from_over_a_second_ago_is_recorded_whole),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
