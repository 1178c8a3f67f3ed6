// Powers and trigonometry from series, because each platform's own give slightly different bits.
#include "base/maths.h"

#include "base/inlining.h"

#define RADIANS_PER_DEGREE 0.017453292519943295
#define DEGREES_PER_RADIAN 57.29577951308232
#define ROOT_3 1.7320508075688772

// For finite x above zero.
static double natural_log(double x) {
  int exponent = -1023;
  if (x < 1e-300) {
    x *= 18446744073709551616.0;
    exponent -= 64;
  }
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  exponent += (int)(bits >> 52);
  double mantissa = bki_double_from_bits((bits & 0xFFFFFFFFFFFFFU) | 0x3FF0000000000000U);
  if (mantissa > 1.4142135623730951) {
    mantissa /= 2;
    exponent++;
  }
  double s = (mantissa - 1) / (mantissa + 1);
  double sum = 0;
  for (int k = 21; k >= 1; k -= 2) sum = sum * s * s + 1.0 / k;
  return exponent * BKI_LN2_HIGH + (2 * s * sum + exponent * BKI_LN2_LOW);
}

double bki_pow(double base, double exponent) {
  if (exponent == bki_floor(exponent) && fabs(exponent) < 1e9) {
    double result = 1;
    for (uint32_t n = (uint32_t)fabs(exponent); n; n >>= 1) {
      if (n & 1) result *= base;
      base *= base;
    }
    return exponent < 0 ? 1 / result : result;
  }
  if (!(base >= 0) || bki_is_nan(exponent)) return BKI_NAN;
  if (exponent == 0.5) return bki_sqrt(base);
  if (base == 1) return 1;
  if (base == 0 || base == BKI_INFINITY) return exponent > 0 ? base : 1 / base;
  return bki_exp(exponent * natural_log(base));
}

// For up to 45 degrees.
static BKI_INLINE double sine_of(double degrees) {
  double x = degrees * RADIANS_PER_DEGREE;
  double q = x * x;
  double tail = 1.0 / 362880 + q * (-1.0 / 39916800 + q * (1.0 / 6227020800 + q * (-1.0 / 1307674368000)));
  return x + x * q * (-1.0 / 6 + q * (1.0 / 120 + q * (-1.0 / 5040 + q * tail)));
}

bk_vec2 bk_direction_of(double degrees) {
  if (!(fabs(degrees) < 1e15)) return (bk_vec2){1, 0};
  // Whole quarter turns are taken off in degrees, where that is exact.
  double quarters = bki_round(degrees / 90);
  double sine = sine_of(degrees - quarters * 90);
  double cosine = bki_sqrt(1 - sine * sine);
  switch ((uint64_t)(int64_t)quarters & 3) {
  case 0: return (bk_vec2){cosine, sine};
  case 1: return (bk_vec2){0 - sine, cosine};
  case 2: return (bk_vec2){-cosine, 0 - sine};
  default: return (bk_vec2){sine, -cosine};
  }
}

// In degrees, for a slope in 0..1.
static double arc_tangent(double slope) {
  if (slope == 1) return 45;
  double base = 0;
  if (slope > 2 - ROOT_3) {
    slope = (slope * ROOT_3 - 1) / (slope + ROOT_3);
    base = 30;
  }
  // The continued fraction for atan, cut off after nine terms.
  double q = slope * slope;
  double above = 34459425 + q * (61486425 + q * (33648615 + q * (5742495 + q * 147456)));
  double below = 34459425 + q * (72972900 + q * (51081030 + q * (13097700 + q * 893025)));
  return base + slope * above / below * DEGREES_PER_RADIAN;
}

double bk_angle_of(bk_vec2 direction) {
  double x = fabs(direction.x);
  double y = fabs(direction.y);
  if (!(x + y > 0 && x + y < BKI_INFINITY)) return 0;
  double degrees = y <= x ? arc_tangent(y / x) : 90 - arc_tangent(x / y);
  if (direction.x < 0) degrees = 180 - degrees;
  return direction.y < 0 && degrees < 180 ? -degrees : degrees;
}

static bk_vec2 turn_by(bk_vec2 facing, bk_vec2 wanted, double degrees) {
  bk_vec2 turn;
  if (degrees < 44) {
    turn.y = sine_of(degrees);
    turn.x = bki_sqrt(1 - turn.y * turn.y);
  } else {
    turn = bk_direction_of(degrees);
  }
  if (facing.x * wanted.x + facing.y * wanted.y >= turn.x) return wanted;
  if (facing.x * wanted.y - facing.y * wanted.x < 0) turn.y = -turn.y;
  bk_vec2 turned = {facing.x * turn.x - facing.y * turn.y, facing.x * turn.y + facing.y * turn.x};
  // One Newton step keeps rounding from growing the vector over many turns.
  double scale = 1.5 - 0.5 * (turned.x * turned.x + turned.y * turned.y);
  return (bk_vec2){turned.x * scale, turned.y * scale};
}

bk_vec2 bk_turn_toward(bk_vec2 facing, bk_vec2 wanted, double degrees) {
  if (!(degrees > 0)) return facing;
  // The cosine of the turn is less than this, so a body that only follows its target needs no trigonometry.
  if (degrees >= 180 || facing.x * wanted.x + facing.y * wanted.y > 1 + 1e-15 - degrees * degrees * 6e-5) return wanted;
  return turn_by(facing, wanted, degrees);
}
