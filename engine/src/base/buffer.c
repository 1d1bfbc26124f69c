#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"

static bool make_room(sts_buffer *buffer, size_t size) {
  if (!buffer->failed && !STS_RESERVE(buffer->text, buffer->capacity, buffer->length + size + 1))
    buffer->failed = true;
  return !buffer->failed;
}

void sts_buffer_add(sts_buffer *buffer, const char *bytes, size_t size) {
  if (!make_room(buffer, size)) return;
  if (size) memcpy(buffer->text + buffer->length, bytes, size);
  buffer->length += size;
  buffer->text[buffer->length] = '\0';
}

void sts_buffer_text(sts_buffer *buffer, const char *text) {
  sts_buffer_add(buffer, text, strlen(text));
}

void sts_buffer_char(sts_buffer *buffer, char character) {
  sts_buffer_add(buffer, &character, 1);
}

void sts_buffer_code_point(sts_buffer *buffer, uint32_t code_point) {
  static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
  int more = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
  sts_buffer_char(buffer, (char)(leads[more] | (code_point >> (6 * more))));
  while (more-- > 0)
    sts_buffer_char(buffer, (char)(0x80 | ((code_point >> (6 * more)) & 0x3f)));
}

void sts_buffer_format(sts_buffer *buffer, const char *format, ...) {
  enum { USUAL_SIZE = 64 };
  for (size_t size = USUAL_SIZE; make_room(buffer, size);) {
    va_list arguments;
    va_start(arguments, format);
    int written = vsnprintf(buffer->text + buffer->length, size + 1, format, arguments);
    va_end(arguments);
    if (written < 0) {
      buffer->failed = true;
    } else if ((size_t)written <= size) {
      buffer->length += (size_t)written;
      return;
    }
    buffer->text[buffer->length] = '\0';
    size = written < 0 ? 0 : (size_t)written;
  }
}

void sts_buffer_truncate(sts_buffer *buffer, size_t length) {
  if (length >= buffer->length) return;
  buffer->length = length;
  buffer->text[length] = '\0';
}

char *sts_buffer_take(sts_buffer *buffer, sts_error *error) {
  sts_buffer_add(buffer, "", 0);
  if (buffer->failed) {
    sts_buffer_free(buffer);
    if (error) sts_out_of_memory(error);
    return NULL;
  }
  char *text = buffer->text;
  *buffer = (sts_buffer){0};
  return text;
}

void sts_buffer_free(sts_buffer *buffer) {
  free(buffer->text);
  *buffer = (sts_buffer){0};
}
