// Text that grows. A failed allocation is remembered, so a writer checks once, at the end.
#ifndef STS_BASE_BUFFER_H
#define STS_BASE_BUFFER_H

#include "stealscope/common.h"

// Starts zeroed. Once anything has been added, `text` ends with a zero.
typedef struct {
  char *text;
  size_t length, capacity;
  bool failed;
} sts_buffer;

void sts_buffer_add(sts_buffer *buffer, const char *bytes, size_t size);
void sts_buffer_text(sts_buffer *buffer, const char *text);
void sts_buffer_char(sts_buffer *buffer, char character);
void sts_buffer_code_point(sts_buffer *buffer, uint32_t code_point);
// The locale decides how printf writes a fraction; sts_number_text does not depend on it.
void sts_buffer_format(sts_buffer *buffer, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// The text so far; never NULL.
static inline const char *sts_buffer_view(const sts_buffer *buffer) {
  return buffer->text ? buffer->text : "";
}

void sts_buffer_truncate(sts_buffer *buffer, size_t length);
// Hands the text over, for the caller to free, and zeroes the buffer. NULL if memory ran out;
// `error`, unless it is NULL, then says so.
char *sts_buffer_take(sts_buffer *buffer, sts_error *error);
void sts_buffer_free(sts_buffer *buffer);

#endif
