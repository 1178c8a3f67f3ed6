#include "reply.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static struct {
  char *text;
  size_t size, capacity;
  bool has_failed;
} reply;

static void put(const char *bytes, size_t count) {
  if (reply.size + count >= reply.capacity) {
    size_t capacity = 2 * (reply.size + count) + 4096;
    char *larger = realloc(reply.text, capacity);
    if (!larger) {
      reply.has_failed = true;
      return;
    }
    reply.text = larger;
    reply.capacity = capacity;
  }
  memcpy(reply.text + reply.size, bytes, count);
  reply.size += count;
  reply.text[reply.size] = '\0';
}

static void put_text(const char *text) {
  put(text, strlen(text));
}

static void put_escaped(const char *text, size_t length) {
  size_t plain = 0;
  for (size_t i = 0; i < length; i++) {
    unsigned char c = (unsigned char)text[i];
    if (c >= ' ' && c != '"' && c != '\\') continue;
    char escape[8];
    put(text + plain, i - plain);
    put(escape, (size_t)snprintf(escape, sizeof escape, "\\u%04x", c));
    plain = i + 1;
  }
  put(text + plain, length - plain);
}

// Writes `number` with a point before its last `decimals` digits.
static void put_digits(int64_t number, int decimals) {
  char digits[32];
  char *at = digits + sizeof digits;
  uint64_t rest = (uint64_t)(number < 0 ? -number : number);
  for (; decimals > 0 && rest % 10 == 0; decimals--) rest /= 10;
  for (int i = 0; rest > 0 || i <= decimals; i++, rest /= 10) {
    if (i == decimals && i > 0) *--at = '.';
    *--at = (char)('0' + rest % 10);
  }
  if (number < 0) *--at = '-';
  put(at, (size_t)(digits + sizeof digits - at));
}

static void put_key(const char *key) {
  if (reply.size > 0 && !strchr("{[", reply.text[reply.size - 1])) put(",", 1);
  if (!key) return;
  put("\"", 1);
  put_escaped(key, strlen(key));
  put("\":", 2);
}

void reply_begin(char bracket) {
  reply.size = 0;
  reply.has_failed = false;
  put(&bracket, 1);
}

const char *reply_end(void) {
  if (!reply.has_failed) reply_close(reply.text[0] == '{' ? '}' : ']');
  return reply.has_failed ? NULL : reply.text;
}

const char *reply_problem(const char *problem) {
  reply_begin('{');
  reply_text("problem", problem);
  return reply_end();
}

void reply_open(const char *key, char bracket) {
  put_key(key);
  put(&bracket, 1);
}

void reply_close(char bracket) {
  put(&bracket, 1);
}

void reply_slice(const char *key, const char *text, size_t length) {
  put_key(key);
  put("\"", 1);
  put_escaped(text, length);
  put("\"", 1);
}

void reply_text(const char *key, const char *text) {
  reply_slice(key, text ? text : "", text ? strlen(text) : 0);
}

void reply_truth(const char *key, bool truth) {
  put_key(key);
  put_text(truth ? "true" : "false");
}

// JSON has no infinity, but a browser reads a number that is too large as one.
void reply_number(const char *key, double number) {
  char text[32];
  put_key(key);
  if (isfinite(number)) {
    put(text, (size_t)snprintf(text, sizeof text, "%.15g", number));
  } else if (isnan(number)) {
    put_text("0");
  } else {
    put_text(number > 0 ? "1e999" : "-1e999");
  }
}

void reply_rounded(const char *key, double number) {
  if (fabs(number) < 1e12) {
    put_key(key);
    put_digits((int64_t)floor(number * 1000 + 0.5), 3);
  } else {
    reply_number(key, number);
  }
}

void reply_place(const char *key, bk_place place) {
  put_key(key);
  put("\"", 1);
  if (place.file) {
    put_escaped(place.file, strlen(place.file));
    put(":", 1);
    put_digits(place.line, 0);
    put(":", 1);
    put_digits(place.column, 0);
  }
  put("\"", 1);
}
