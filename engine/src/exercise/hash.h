// SHA-256 (FIPS 180-4) and HMAC (RFC 2104), which turn a teacher's secret into students' problems.
#ifndef STS_EXERCISE_HASH_H
#define STS_EXERCISE_HASH_H

#include <stddef.h>
#include <stdint.h>

#define STS_DIGEST_SIZE 32

void sts_sha256(const void *message, size_t size, uint8_t digest[STS_DIGEST_SIZE]);
void sts_hmac_sha256(const void *key, size_t key_size, const void *message, size_t size,
                     uint8_t digest[STS_DIGEST_SIZE]);

#endif
