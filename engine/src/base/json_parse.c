#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/buffer.h"
#include "base/json.h"
#include "base/number.h"
#include "base/text.h"

typedef struct {
  sts_arena *arena;
  sts_error *error;
  const char *text, *at;
  // The place of `counted`. It only moves forward, so a file on one line still takes linear time.
  const char *counted;
  int line, column;
  size_t values;
  sts_json *open; // the items so far of every list and object that is still open
  size_t open_count, open_capacity;
  sts_buffer scratch;
} parser;

#define REFUSE(p, position, ...) sts_refuse_in((p)->error, (p)->text, position, __VA_ARGS__)

static void note_place(parser *p, int *line, int *column) {
  for (; p->counted < p->at; p->counted++) {
    p->line += *p->counted == '\n';
    p->column = *p->counted == '\n' ? 1 : p->column + ((*p->counted & 0xc0) != 0x80);
  }
  *line = p->line;
  *column = p->column;
}

static bool starts_with(const char *text, const char *prefix) {
  return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool skip_blanks(parser *p) {
  for (;;) {
    if (*p->at == ' ' || *p->at == '\n' || *p->at == '\t' || *p->at == '\r') {
      p->at++;
    } else if (starts_with(p->at, "\u00a0")) { // as pasted from a web page
      p->at += 2;
    } else if (starts_with(p->at, "//")) {
      p->at += strcspn(p->at, "\n");
    } else if (starts_with(p->at, "/*")) {
      const char *end = p->at + 2;
      while (*end && !starts_with(end, "*/"))
        end++;
      if (!*end) return REFUSE(p, p->at, "this comment never ends; close it with */");
      p->at = end + 2;
    } else {
      return true;
    }
  }
}

static bool is_typographic_quote(const char *at) {
  static const char *const quotes[] = {"“", "”", "„", "‘", "’", "«", "»"};
  for (size_t i = 0; i < STS_COUNT(quotes); i++)
    if (starts_with(at, quotes[i])) return true;
  return false;
}

static int word_size(const char *at) {
  int size = 0;
  while (size < 40 && at[size] && !strchr(" \t\r\n,:{}[]\"/", at[size]))
    size++;
  if (size == 0 && *at) size++;
  while ((at[size] & 0xc0) == 0x80)
    size++;
  return size;
}

static bool unexpected(parser *p, const char *wanted) {
  if (!*p->at) return REFUSE(p, p->at, "the file ends too soon; expected %s", wanted);
  if (is_typographic_quote(p->at))
    return REFUSE(p, p->at, "this is a typographic quote; replace it with a plain \"");
  if (*p->at == '\'') return REFUSE(p, p->at, "text takes double quotes; replace ' with \"");
  if (*p->at == '#') return REFUSE(p, p->at, "a comment starts with //, not #");
  return REFUSE(p, p->at, "expected %s, not %.*s", wanted, word_size(p->at), p->at);
}

static bool read_code_unit(const char *at, uint32_t *unit) {
  char digits[5] = {0};
  if (!starts_with(at, "\\u") || strnlen(at, 6) < 6) return false;
  memcpy(digits, at + 2, 4);
  *unit = (uint32_t)strtoul(digits, NULL, 16);
  return strspn(digits, "0123456789abcdefABCDEF") == 4;
}

static bool parse_escape(parser *p) {
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter = p->at[1] ? strchr(letters, p->at[1]) : NULL;
  if (letter) {
    sts_buffer_char(&p->scratch, meanings[letter - letters]);
    p->at += 2;
    return true;
  }
  uint32_t code = 0, low = 0;
  if (!read_code_unit(p->at, &code))
    return REFUSE(p, p->at, "this is not an escape; write \\\\ for a backslash");
  bool pair = code >> 10 == 0x36 && read_code_unit(p->at + 6, &low) && low >> 10 == 0x37;
  if (pair) code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
  if (code == 0 || (code >= 0xd800 && code < 0xe000))
    return REFUSE(p, p->at, "%.6s is not a character that a text can hold; remove it", p->at);
  sts_buffer_code_point(&p->scratch, code);
  p->at += pair ? 12 : 6;
  return true;
}

static bool refuse_open_text(parser *p, const char *start) {
  for (const char *at = start; at < p->at; at++)
    if (is_typographic_quote(at))
      return REFUSE(p, at, "this is a typographic quote; end the text with a plain \"");
  return REFUSE(p, start, "this text does not end on its line; add the closing \"");
}

static bool parse_text(parser *p, const char **text) {
  const char *start = p->at++;
  sts_buffer_truncate(&p->scratch, 0);
  for (;;) {
    size_t plain = strcspn(p->at, "\"\\\n\xef");
    sts_buffer_add(&p->scratch, p->at, plain);
    p->at += plain;
    if (*p->at == '"') break;
    if (!*p->at || *p->at == '\n') return refuse_open_text(p, start);
    if (starts_with(p->at, STS_REPLACEMENT_CHARACTER))
      return REFUSE(p, p->at, "this character is not in UTF-8; save the file as UTF-8");
    if (*p->at != '\\')
      sts_buffer_char(&p->scratch, *p->at++);
    else if (!parse_escape(p))
      return false;
  }
  p->at++;
  *text = p->scratch.failed ? NULL : sts_arena_copy(p->arena, p->scratch.text, p->scratch.length);
  return *text || sts_out_of_memory(p->error);
}

static bool parse_word(parser *p, sts_json *value) {
  int size = word_size(p->at);
  const char *end = sts_number_scan(p->at, &value->number);
  if (end && end >= p->at + size) {
    if (!isfinite(value->number)) return REFUSE(p, p->at, "this number is too large");
    value->type = STS_JSON_NUMBER;
    value->text = sts_arena_copy(p->arena, p->at, (size_t)(end - p->at));
    p->at = end;
    return value->text || sts_out_of_memory(p->error);
  }
  char word[8] = {0};
  if ((size_t)size < sizeof word) memcpy(word, p->at, (size_t)size);
  bool is_true = sts_same_name(word, "true");
  if (is_true || sts_same_name(word, "false")) {
    value->type = STS_JSON_FLAG;
    value->flag = is_true;
  } else if (!sts_same_name(word, "null")) {
    if (sts_same_name(word, "nan") || starts_with(p->at + (*p->at == '-'), "Infinity"))
      return REFUSE(p, p->at, "%.*s cannot be used; give a finite number", size, p->at);
    if (!end && ((*p->at | 0x20) < 'a' || (*p->at | 0x20) > 'z')) return unexpected(p, "a value");
    return REFUSE(p, p->at, "%.*s needs quotes; write \"%.*s\"", size, p->at, size, p->at);
  }
  p->at += size;
  return true;
}

static bool parse_key(parser *p, sts_json *member) {
  if (sts_is_digit(*p->at) && p->at[-1] == ',' && sts_is_digit(p->at[-2]))
    return REFUSE(p, p->at - 1, "a number has a comma; write a decimal point, and no separators");
  if (*p->at != '"') return unexpected(p, "a key in double quotes, or }");
  note_place(p, &member->key_line, &member->key_column);
  const char *start = p->at;
  if (!parse_text(p, &member->key)) return false;
  const char *end = p->at;
  if (!skip_blanks(p)) return false;
  if (*p->at == ':') {
    p->at++;
    return true;
  }
  for (const char *at = start; at < end; at++)
    if (is_typographic_quote(at)) return refuse_open_text(p, start);
  return unexpected(p, "a colon after the key");
}

static int compare_members(const void *one, const void *other) {
  const sts_json *a = one, *b = other;
  int order = strcmp(a->key, b->key);
  if (order) return order;
  return a->key_line != b->key_line ? a->key_line - b->key_line : a->key_column - b->key_column;
}

// Sorts `members`.
static bool refuse_repeats(sts_json *members, size_t count, sts_error *error) {
  qsort(members, count, sizeof *members, compare_members);
  for (size_t i = 1; i < count; i++)
    if (strcmp(members[i - 1].key, members[i].key) == 0)
      return sts_refuse_key(error, &members[i],
                            "\"%.60s\" is repeated (first on line %d); keep only one",
                            members[i].key, members[i - 1].key_line);
  return true;
}

static bool close_container(parser *p, sts_json *container, size_t first) {
  size_t count = p->open_count - first;
  p->open_count = first;
  p->at++;
  if (count == 0) return true;
  sts_json *items = sts_arena_allocate(p->arena, count, sizeof *items);
  if (!items) return sts_out_of_memory(p->error);
  container->items = memcpy(items, p->open + first, count * sizeof *items);
  container->count = (uint32_t)count;
  return container->type == STS_JSON_LIST || refuse_repeats(p->open + first, count, p->error);
}

static bool parse_value(parser *p, sts_json *value, int depth);

static bool parse_container(parser *p, sts_json *container, int depth) {
  if (depth == STS_MAX_JSON_DEPTH)
    return REFUSE(p, p->at, "this is nested more than the limit of %d deep", STS_MAX_JSON_DEPTH);
  bool object = *p->at++ == '{';
  char closer = object ? '}' : ']';
  container->type = object ? STS_JSON_OBJECT : STS_JSON_LIST;
  size_t first = p->open_count;
  for (bool separated = true; skip_blanks(p);) {
    if (*p->at == closer) return close_container(p, container, first);
    if (!*p->at)
      return REFUSE(p, p->at, "the file ends too soon; the %c on line %d needs its %c",
                    object ? '{' : '[', container->line, closer);
    if (!separated) return unexpected(p, object ? "a comma or }" : "a comma or ]");
    sts_json item = {0};
    if (object && !parse_key(p, &item)) return false;
    if (!parse_value(p, &item, depth + 1) || !skip_blanks(p)) return false;
    if (!STS_RESERVE(p->open, p->open_capacity, p->open_count + 1))
      return sts_out_of_memory(p->error);
    p->open[p->open_count++] = item;
    separated = *p->at == ',';
    p->at += separated;
  }
  return false;
}

static bool parse_value(parser *p, sts_json *value, int depth) {
  if (!skip_blanks(p)) return false;
  if (++p->values > STS_MAX_JSON_VALUES)
    return REFUSE(p, p->at, "the file has more than the limit of %d values", STS_MAX_JSON_VALUES);
  note_place(p, &value->line, &value->column);
  if (*p->at == '{' || *p->at == '[') return parse_container(p, value, depth);
  if (*p->at != '"') return parse_word(p, value);
  value->type = STS_JSON_TEXT;
  const char *inside = p->at + 1;
  if (!parse_text(p, &value->text)) return false;
  size_t size = (size_t)(p->at - 1 - inside);
  if (!memchr(inside, '\\', size)) return true;
  value->escaped = sts_arena_copy(p->arena, inside, size);
  return value->escaped || sts_out_of_memory(p->error);
}

const sts_json *sts_json_parse(sts_arena *arena, const char *text, sts_error *error) {
  parser p = {arena, error, text, text, text, .line = 1, .column = 1};
  sts_json *root = sts_arena_allocate(arena, 1, sizeof *root);
  bool ok = root ? parse_value(&p, root, 0) && skip_blanks(&p) : sts_out_of_memory(error);
  if (ok && *p.at) ok = unexpected(&p, "the end of the file");
  free(p.open);
  sts_buffer_free(&p.scratch);
  return ok ? root : NULL;
}

const sts_json *sts_json_read(sts_arena *arena, const char *bytes, size_t size, sts_error *error) {
  char *text = sts_text_decode(bytes, size, error);
  const sts_json *root = text ? sts_json_parse(arena, text, error) : NULL;
  free(text);
  return root;
}
