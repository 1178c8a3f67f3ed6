// The JSON text with which the engine answers the page. Jansson has no WebAssembly build, and a fight asks for a
// reply on every tick, so this writes straight into one buffer.
#ifndef BOSSKIT_STUDIO_REPLY_H
#define BOSSKIT_STUDIO_REPLY_H

#include <bosskit/bosskit.h>

// Starts a reply that is an object ('{') or a list ('[').
void reply_begin(char bracket);
// Closes the reply and returns it, or null if memory ran out. It lasts until the next one begins.
const char *reply_end(void);
// A whole reply that says only what went wrong.
const char *reply_problem(const char *problem);

// `key` is null for an item of a list.
void reply_open(const char *key, char bracket);
void reply_close(char bracket);
void reply_slice(const char *key, const char *text, size_t length);
void reply_text(const char *key, const char *text);
void reply_truth(const char *key, bool truth);
void reply_number(const char *key, double number);
// To the nearest thousandth, which is enough to draw by and much quicker to write.
void reply_rounded(const char *key, double number);
// As "file:line:column", or "" if it has no file.
void reply_place(const char *key, bk_place place);

#endif
