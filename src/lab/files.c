// Reads a match's files from disk.
#include "lab/cast.h"
#include "lab/storage.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_FILE ((size_t)64 << 20)

// `*bytes` is null or an earlier file's block, and is the caller's to free whatever the result.
static int read_file(const char *path, void **bytes, size_t *size) {
  free(*bytes);
  return lab_read_file_within(path, LARGEST_FILE, bytes, size);
}

static bool read_used_file(void *context, const char *path, const void **text, size_t *size) {
  void **bytes = context;
  if (read_file(path, bytes, size) != 0) return false;
  *text = *bytes;
  return true;
}

static lab_result fill_source(bk_source *source, void **bytes, lab_match *match) {
  if (!source->path || source->text) return LAB_OK;
  int error = read_file(source->path, bytes, &source->size);
  source->text = *bytes;
  if (error == 0) return LAB_OK;
  const char *reason = error == EISDIR ? "it is a folder, not a .boss file" : strerror(error);
  return lab_complain(match, LAB_FAILED, "cannot read '%s': %s", source->path, reason);
}

static lab_result load(const lab_request *request, lab_match *out,
                       lab_result (*compile)(const lab_request *, lab_match *)) {
  *out = (lab_match){.program = NULL};
  lab_request filled = *request;
  void *blocks[4] = {NULL};
  if (!filled.read) {
    filled.read = read_used_file;
    filled.context = &blocks[3];
  }
  lab_result result = fill_source(&filled.file, &blocks[0], out);
  if (result == LAB_OK) result = fill_source(&filled.player_file, &blocks[1], out);
  if (result == LAB_OK) result = fill_source(&filled.bot_file, &blocks[2], out);
  if (result == LAB_OK) result = compile(&filled, out);
  for (int i = 0; i < 4; i++) free(blocks[i]);
  return result;
}

lab_result lab_match_load(const lab_request *request, lab_match *out) {
  return load(request, out, lab_match_compile);
}

lab_result lab_file_load(const lab_request *request, lab_match *out) {
  return load(request, out, lab_file_compile);
}
