// Pools, vectors and maps.
#include <assert.h>
#include <stdlib.h>

#include "compiler/compiler.h"

#define CHUNK_BYTES 32768
#define RESERVE_BYTES (1 << 20)
#define FIRST_CAPACITY 8

typedef struct bki_chunk {
  _Alignas(16) struct bki_chunk *next;
} bki_chunk;

static void *take_block(const bk_compile_def *def, size_t size) {
  return def->allocate ? def->allocate(def->context, size) : malloc(size);
}

static void give_block(const bk_compile_def *def, void *block) {
  if (!block) return;
  if (def->release) {
    def->release(def->context, block);
  } else {
    free(block);
  }
}

bki_compiler *bki_create_compiler(const bk_compile_def *def) {
  bki_compiler *compiler = take_block(def, sizeof *compiler);
  uint8_t *reserve = compiler ? take_block(def, RESERVE_BYTES) : NULL;
  if (!reserve) {
    give_block(def, compiler);
    return NULL;
  }
  *compiler = (bki_compiler){.def = *def, .reserve = reserve, .last_problem = -1};
  compiler->lasting.compiler = compiler->scratch.compiler = compiler->working.compiler = compiler;
  compiler->program.compiler = compiler;
  return compiler;
}

void bki_release_pool(bki_pool *pool) {
  while (pool->chunks) {
    bki_chunk *next = pool->chunks->next;
    give_block(&pool->compiler->def, pool->chunks);
    pool->chunks = next;
  }
  pool->next = pool->end = NULL;
}

void bki_release_reserve(bki_compiler *compiler) {
  give_block(&compiler->def, compiler->reserve);
  compiler->reserve = NULL;
}

void bki_destroy_compiler(bki_compiler *compiler) {
  bk_compile_def def = compiler->def;
  bki_release_pool(&compiler->working);
  bki_release_pool(&compiler->scratch);
  bki_release_pool(&compiler->lasting);
  bki_release_reserve(compiler);
  give_block(&def, compiler);
}

// The bytes are not zeroed.
static void *take_bytes(bki_pool *pool, size_t count, size_t size) {
  bki_compiler *compiler = pool->compiler;
  if (compiler->is_out_of_memory) return NULL;
  bool is_absurd = size && count > (SIZE_MAX / 2) / size;
  size_t bytes = is_absurd ? SIZE_MAX : (count * size + 8) & ~(size_t)7;
  if (pool->next && bytes <= (size_t)(pool->end - pool->next)) return (pool->next += bytes) - bytes;

  bool is_alone = bytes > CHUNK_BYTES / 4;
  bki_chunk *chunk = is_absurd ? NULL : take_block(&compiler->def, sizeof *chunk + (is_alone ? bytes : CHUNK_BYTES));
  if (!chunk) {
    compiler->is_out_of_memory = compiler->stopped = true;
    return NULL;
  }
  chunk->next = pool->chunks;
  pool->chunks = chunk;
  if (!is_alone) {
    pool->next = (uint8_t *)(chunk + 1) + bytes;
    pool->end = (uint8_t *)(chunk + 1) + CHUNK_BYTES;
  }
  return chunk + 1;
}

void *bki_allocate_array(bki_pool *pool, size_t count, size_t size) {
  void *block = take_bytes(pool, count, size);
  return block ? memset(block, 0, count * size) : NULL;
}

void *bki_allocate(bki_pool *pool, size_t size) {
  void *block = take_bytes(pool, 1, size);
  if (!block) {
    bki_compiler *compiler = pool->compiler;
    block = compiler->reserve + compiler->reserve_used;
    compiler->reserve_used += (size + 7) & ~(size_t)7;
    assert(compiler->reserve_used <= RESERVE_BYTES);
  }
  return memset(block, 0, size);
}

void *bki_copy_array(bki_pool *pool, const void *items, size_t count, size_t size) {
  void *copy = take_bytes(pool, count, size);
  return copy && count ? memcpy(copy, items, count * size) : copy;
}

char *bki_copy_text(bki_pool *pool, const char *text, size_t length) {
  return memcpy(bki_allocate(pool, length + 1), text, length);
}

void *bki_grow(bki_pool *pool, void *items, uint32_t *count, uint32_t *capacity, size_t size) {
  if (!items) {
    items = bki_allocate(pool, FIRST_CAPACITY * size);
    *capacity = FIRST_CAPACITY;
  } else if (*count == *capacity) {
    void *larger = take_bytes(pool, (size_t)*capacity * 2, size);
    if (!larger) return items;
    items = memcpy(larger, items, *count * size);
    *capacity *= 2;
  }
  memset((char *)items + (*count)++ * size, 0, size);
  return items;
}

void bki_map_put(bki_pool *pool, bki_map *map, bk_name name, uint32_t value) {
  if (map->count * 2 >= map->index.mask) {
    bki_index larger = {map->index.mask ? map->index.mask * 2 + 1 : 15, NULL};
    larger.entries = bki_allocate_array(pool, (size_t)larger.mask + 1, sizeof *larger.entries);
    if (!larger.entries) return;
    for (uint32_t i = 0; map->count && i <= map->index.mask; i++) {
      if (map->index.entries[i].name) *bki_index_find(&larger, map->index.entries[i].name) = map->index.entries[i];
    }
    map->index = larger;
  }
  struct bki_index_entry *entry = bki_index_find(&map->index, name);
  map->count += !entry->name;
  *entry = (struct bki_index_entry){name, value};
}

int bki_map_get(const bki_map *map, bk_name name) {
  const struct bki_index_entry *entry = map->count ? bki_index_find(&map->index, name) : NULL;
  return entry && entry->name ? (int)entry->value : -1;
}
