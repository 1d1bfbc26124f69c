#include "base/random.h"

#include <string.h>

sts_random sts_random_for(uint64_t seed, sts_random_stream stream, uint64_t index) {
  sts_random random = {seed};
  random.state = sts_random_next(&random) + (uint64_t)stream;
  random.state = sts_random_next(&random) + index;
  random.state = sts_random_next(&random);
  return random;
}

double sts_random_exponential(sts_random *random, double mean) {
  return -mean * sts_log(1 - sts_random_unit(random));
}

// With x = m * 2^e and m near 1, ln x = e ln 2 + 2 atanh((m - 1) / (m + 1)).
double sts_log(double x) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  int exponent = (int)(bits >> 52) - 1023;
  bits = (bits & 0x000fffffffffffffU) | 0x3ff0000000000000U;
  double mantissa;
  memcpy(&mantissa, &bits, sizeof mantissa);
  if (mantissa > 1.4142135623730951) {
    mantissa /= 2;
    exponent++;
  }
  static const double odd_reciprocals[] = {1.0 / 21, 1.0 / 19, 1.0 / 17, 1.0 / 15,
                                           1.0 / 13, 1.0 / 11, 1.0 / 9,  1.0 / 7,
                                           1.0 / 5,  1.0 / 3,  1.0};
  double z = (mantissa - 1) / (mantissa + 1), series = 0;
  for (size_t i = 0; i < sizeof odd_reciprocals / sizeof(double); i++)
    series = series * (z * z) + odd_reciprocals[i];
  return exponent * 0.6931471805599453 + 2 * z * series;
}
