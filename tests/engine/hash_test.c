#include "check.h"

#include "exercise/hash.h"

static const char *hex(const uint8_t digest[STS_DIGEST_SIZE]) {
  static char text[2 * STS_DIGEST_SIZE + 1];
  for (int i = 0; i < STS_DIGEST_SIZE; i++)
    (void)snprintf(text + 2 * i, 3, "%02x", digest[i]);
  return text;
}

static const char *sha256(const char *message, size_t size) {
  uint8_t digest[STS_DIGEST_SIZE];
  sts_sha256(message, size, digest);
  return hex(digest);
}

static const char *hmac(const void *key, size_t key_size, const char *message) {
  uint8_t digest[STS_DIGEST_SIZE];
  sts_hmac_sha256(key, key_size, message, strlen(message), digest);
  return hex(digest);
}

TEST(sha256_matches_the_examples_of_fips_180) {
  CHECK_TEXT(sha256("abc", 3), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  CHECK_TEXT(sha256("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq", 56),
             "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1");
  static char million[1000000];
  memset(million, 'a', sizeof million);
  CHECK_TEXT(sha256(million, sizeof million),
             "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

TEST(hmac_matches_cases_1_2_and_6_of_rfc_4231) {
  uint8_t key[131];
  memset(key, 0x0b, sizeof key);
  CHECK_TEXT(hmac(key, 20, "Hi There"),
             "b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7");
  CHECK_TEXT(hmac("Jefe", 4, "what do ya want for nothing?"),
             "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
  memset(key, 0xaa, sizeof key);
  CHECK_TEXT(hmac(key, sizeof key, "Test Using Larger Than Block-Size Key - Hash Key First"),
             "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54");
}
