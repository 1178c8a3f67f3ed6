// The statements that are running, stored as the routines and nodes at which they wait, with those nodes' locals.
//
// Reading follows the program rather than the bytes: a node is taken only where this program could have put it, so
// whatever a save says, the frames that result are ones that the interpreter can run.
#include "record/record.h"

// Serves both ways. `frame` is written only by a reader.
typedef struct frame_pass {
  bki_stream *stream;
  const bki_enemy *enemy;
  const bki_routine *routine;
  bki_slot *frame;
} frame_pass;

static void pass_frame(frame_pass pass);

// Only what a later step can read is stored. The rest holds whatever an earlier statement left there.
static void pass_choice_locals(const frame_pass *pass, const bki_node *node) {
  bki_choice_locals locals = bki_choice_locals_of(node);
  bki_slot *frame = pass->frame;
  for (uint32_t i = 0; locals.tracks_tried && i < locals.set_slots; i++) {
    bki_pass_64(pass->stream, &frame[locals.tried + i].bits);
  }
  if (!locals.is_priority) return;
  uint32_t current = bki_pass(pass->stream, (uint32_t)frame[locals.current].number, locals.set_slots * 64 - 1);
  if (pass->stream->in) frame[locals.current].number = current;
  for (uint32_t i = 0; i * 64 < current; i++) {
    uint64_t earlier = current - i * 64 < 64 ? ((uint64_t)1 << (current - i * 64)) - 1 : UINT64_MAX;
    uint64_t was_open = frame[locals.was_open + i].bits & earlier;
    bki_pass_64(pass->stream, &was_open);
    if (pass->stream->in) frame[locals.was_open + i].bits = was_open;
  }
}

static void pass_locals(const frame_pass *pass, const bki_node *node) {
  bki_slot *locals = pass->frame + node->first_local;
  if (node->is_choice) {
    pass_choice_locals(pass, node);
  } else if (node->kind != BKI_NODE_CALL) {
    for (uint32_t i = node->cell_count; i < node->local_count; i++) bki_pass_number(pass->stream, &locals[i].number);
  }
  // The other kinds begin with a serial or a status, which gets cast to a whole number.
  if (node->kind != BKI_NODE_PLAIN && node->kind != BKI_NODE_CALL)
    bki_insist(pass->stream, bki_is_serial(locals->number));
}

// Statements that never run together share slots, so the cell alone does not tell. Nodes are in the order of the
// text, which makes a strand's owner the nearest node before it that has its cell.
static bool can_wait_in(const bki_node *node, const bki_node *owner, uint32_t cell) {
  if (!node->resume || node->cell != cell) return false;
  if (!owner) return true;
  for (const bki_node *between = node - 1; between > owner; between--) {
    if (cell >= between->first_local && cell - between->first_local < between->cell_count) return false;
  }
  return node > owner;
}

// A node is stored as its number within the routine, from 1.
static void pass_strand(const frame_pass *pass, const bki_node *owner, uint32_t cell) {
  const bki_node *nodes = pass->enemy->nodes;
  uint32_t before = pass->routine->first_node - 1;
  uint32_t waiting = (uint32_t)pass->frame[cell].bits;
  uint32_t number = bki_pass(pass->stream, waiting ? waiting - before : 0, pass->routine->node_count);
  if (!number) return;
  const bki_node *node = &nodes[before + number];
  if (pass->stream->in) {
    if (!bki_insist(pass->stream, can_wait_in(node, owner, cell))) return;
    pass->frame[cell].bits = before + number;
  }
  for (const bki_node *at = node; at != nodes; at = &nodes[at->parent]) pass_locals(pass, at);
  for (uint32_t i = 0; i < node->cell_count; i++) pass_strand(pass, node, node->first_local + i);
  if (node->kind != BKI_NODE_CALL) return;
  pass_frame(
      (frame_pass){pass->stream, pass->enemy, &pass->enemy->routines[node->detail], pass->frame + node->first_local});
}

static void pass_frame(frame_pass pass) {
  uint64_t key = pass.routine->key;
  uint64_t shape = pass.routine->shape;
  bki_pass_64(pass.stream, &key);
  bki_pass_64(pass.stream, &shape);
  if (!bki_insist(pass.stream, key == pass.routine->key && shape == pass.routine->shape)) return;
  for (uint32_t i = 1; i <= pass.routine->argument_slots; i++) bki_pass_number(pass.stream, &pass.frame[i].number);
  pass_strand(&pass, NULL, 0);
  bki_insist(pass.stream, pass.frame->bits != 0);
}

static const bki_routine *routine_of(const bki_enemy *enemy, uint64_t node) {
  return node ? &enemy->routines[enemy->nodes[node].routine] : NULL;
}

void bki_put_statements(bki_stream *writer, const bki_enemy *enemy, bki_slot *frame) {
  if (frame->bits) pass_frame((frame_pass){writer, enemy, routine_of(enemy, frame->bits), frame});
}

// The frame must hold zeros, so that a cell that the save leaves empty is empty.
static bool resume_frame(bki_stream *reader, const bki_enemy *enemy, const bki_routine *routine, bki_slot *frame) {
  if (!routine) return false;
  pass_frame((frame_pass){reader, enemy, routine, frame});
  return bki_insist(reader, reader->at == reader->end);
}

bool bki_resume_body(bki_stream reader, const bki_enemy *enemy, bki_agent *agent) {
  if (!reader.end) return true;
  bki_stream ahead = reader;
  uint64_t key = bki_get(&ahead, UINT64_MAX);
  const bki_routine *routine = routine_of(enemy, enemy->states[agent->state].start);
  for (uint32_t i = 0; i < enemy->routine_count; i++) {
    if (enemy->routines[i].is_interrupt && enemy->routines[i].key == key) routine = &enemy->routines[i];
  }
  return resume_frame(&reader, enemy, routine, bki_slots(agent) + enemy->frame);
}

bool bki_resume_driver(bki_stream reader, const bki_enemy *enemy, bki_agent *agent) {
  bki_slot *frame = bki_slots(agent) + enemy->driver_frame;
  frame->bits = 0;
  return resume_frame(&reader, enemy, routine_of(enemy, enemy->driver_start), frame);
}
