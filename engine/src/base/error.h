// What every function that reports an error is made of.
#ifndef STS_BASE_ERROR_H
#define STS_BASE_ERROR_H

#include <stdarg.h>

#include "stealscope/common.h"

// The message is whole UTF-8, even where a format such as %.40s cuts a character in two. An
// argument may be the message of the error that the result replaces.
sts_error sts_error_of(sts_status status, int line, int column, const char *format,
                       va_list arguments) __attribute__((format(printf, 4, 0)));

#endif
