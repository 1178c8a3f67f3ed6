// The events that say why an agent chose as it did. They cost no work and take only room that the step cannot need,
// so a program behaves alike with and without them.
#include "runtime/runner.h"

// Returns null if the note must be dropped.
static bki_record *write_note(bki_runner *runner, int kind, bk_name name, uint32_t origin, int count) {
  ptrdiff_t size = (ptrdiff_t)(sizeof(bki_record) + (size_t)count * sizeof(bk_value));
  return runner->limit - runner->cursor >= size ? bki_write_record(runner, kind, name, origin, count) : NULL;
}

static void write_plain_note(bki_runner *runner, int kind, bk_name name, uint32_t origin, int detail) {
  bki_record *record = write_note(runner, kind, name, origin, 0);
  if (record) record->detail = detail;
}

// Options are reported in written order, each once all that can be known of it is.
static void note_options_before(bki_runner *runner, uint32_t end) {
  bki_decision *decision = &runner->decision;
  const bki_known_names *known = &runner->enemy->program->known;
  for (; decision->noted < end; decision->noted++) {
    uint32_t i = decision->noted;
    bk_name name = decision->choice->options[i].name;
    bki_record *record = write_note(runner, BK_EVENT_OPTION, name, decision->origins[i], decision->weighed[i] ? 2 : 0);
    if (!record) continue;
    record->detail = decision->verdicts[i];
    if (!decision->weighed[i]) continue;
    bk_name result = decision->choice->mode == BKI_MODE_RANDOM ? known->probability : known->score;
    bki_arguments_of(record)[0] = (bk_value){known->weight, BK_TYPE_NUMBER, decision->weights[i], 0};
    bki_arguments_of(record)[1] = (bk_value){result, BK_TYPE_NUMBER, decision->chances[i], 0};
  }
}

static void note_decision(bki_runner *runner, const bki_choice *choice, uint32_t origin) {
  bki_decision *decision = &runner->decision;
  decision->choice = choice;
  decision->noted = 0;
  for (uint32_t i = 0; i < choice->option_count; i++) {
    decision->verdicts[i] = BK_VERDICT_NOT_REACHED;
    decision->weighed[i] = false;
    decision->origins[i] = choice->options[i].origin;
  }
  write_plain_note(runner, BK_EVENT_DECISION, choice->mode_name, origin, 0);
}

static void note_pick(bki_runner *runner, int picked, uint32_t origin) {
  bki_decision *decision = &runner->decision;
  const bki_choice *choice = decision->choice;
  bool is_forced = picked >= 0 && decision->verdicts[picked] == BK_VERDICT_FORCED;
  for (uint32_t i = 0; choice->mode == BKI_MODE_RANDOM && !is_forced && i < choice->option_count; i++) {
    if (!decision->open[i]) continue;
    decision->weighed[i] = true;
    decision->verdicts[i] = decision->chances[i] > 0 ? BK_VERDICT_OPEN : BK_VERDICT_VETOED;
  }
  if (picked >= 0 && !is_forced) decision->verdicts[picked] = BK_VERDICT_OPEN;
  note_options_before(runner, choice->option_count);
  write_plain_note(runner, BK_EVENT_PICKED, picked < 0 ? 0 : choice->options[picked].name, origin, is_forced);
}

void bki_explain(bki_runner *runner, const bki_op *op, uint32_t origin) {
  bki_decision *decision = &runner->decision;
  const bki_slot *slots = bki_slots(runner->agent);
  switch ((bki_note)op->a) {
  case BKI_NOTE_DECISION: note_decision(runner, &runner->enemy->choices[op->b], origin); break;
  case BKI_NOTE_VERDICT:
    decision->verdicts[op->b] = (uint8_t)op->c;
    decision->origins[op->b] = origin;
    break;
  case BKI_NOTE_WEIGHING:
    note_options_before(runner, op->b);
    decision->verdicts[op->b] = BK_VERDICT_VETOED;
    decision->weighed[op->b] = true;
    decision->weights[op->b] = slots[op->c].number > 0 ? slots[op->c].number : 0;
    decision->chances[op->b] = 0;
    break;
  case BKI_NOTE_SCORE: {
    const bki_site *site = &runner->enemy->sites[op->b];
    bki_record *record = write_note(runner, BK_EVENT_SCORE, site->name, origin, site->argument_count);
    if (!record) break;
    record->detail = site->detail;
    bki_write_arguments(runner, record, site, slots + op->c);
    break;
  }
  case BKI_NOTE_SCORED:
    decision->verdicts[op->b] = BK_VERDICT_OPEN;
    decision->chances[op->b] = decision->score;
    break;
  case BKI_NOTE_PICKED: note_pick(runner, op->j, origin); break;
  case BKI_NOTE_STATEMENT: write_plain_note(runner, BK_EVENT_STATEMENT, 0, origin, (int)op->b); break;
  }
}
