// Long, a scalar float of up to 5,000 bits. A hypergeometric series can cancel by far more than the
// 192 bits of Big.
//
// A number is whole 64-bit limbs times a power of 2^64, and has a precision: the number of limbs
// that it keeps. A result has the lesser precision of its operands, and is truncated. A number that
// comes from a double has the greatest, so sums of parameters are exact and yet short.
//
// The limbs live in a Workspace, since no GPU thread has the stack for them. A number never
// changes, so its copies share them.
#pragma once
#include "lane/borrow.h"
#include "number/complex.h"

namespace XS_NAMESPACE::hypergeometric {

constexpr int MOST_LIMBS = 80;
// The log2 of the size of zero.
constexpr double NO_SIZE = -0x1p60;

struct Workspace;

// The sum of limb[k] 2^(64 (bottom + k - first)), for k from `first` to before `end`.
struct Digits {
  Workspace* space;
  Digits* next_free;
  int users, precision, first, end;
  i64 bottom;
  bool negative;
  u64 limb[MOST_LIMBS + 3];

  XS_INLINE i64 top() const { return bottom + (end - first); }
  XS_INLINE u64 at(i64 place) const {
    return u64(place - bottom) < u64(end - first) ? limb[first + (place - bottom)] : 0;
  }
};

struct Workspace {
  int borrowed, used;
  Digits* first_free;
  i64 work_left;  // in products of limbs, or their like
  Digits digits[128];

  XS_INLINE Digits* take() {
    Digits* taken = first_free ? first_free : digits + used++;
    if (first_free) first_free = taken->next_free;
    taken->space = this, taken->users = 1;
    return taken;
  }
};

#ifdef __CUDACC_RTC__
#define XS_COUNTING __noinline__ inline
constexpr int WORKSPACES = 256;
// Inside a function, so that only a kernel that borrows one pays their 23 MB.
inline Workspace* workspaces() {
  static Workspace all[WORKSPACES];
  return all;
}
#else
#define XS_COUNTING XS_INLINE
#endif

template <class F>
XS_INLINE auto with_workspace(F code) {
  const auto run = [&](Workspace& space) {
    space.used = 0, space.first_free = nullptr;
    return code(space);
  };
#ifdef __CUDACC_RTC__
  return with_borrowed(workspaces(), WORKSPACES, run);
#else
  Workspace* space = new Workspace;
  const auto result = run(*space);
  delete space;
  return result;
#endif
}

// Zero has no digits.
class Long {
 public:
  XS_INLINE Long() : digits_(nullptr) {}
  XS_INLINE explicit Long(Digits* taken) : digits_(taken) {}
  XS_COUNTING Long(const Long& x) : digits_(x.digits_) {
    if (digits_) ++digits_->users;
  }
  XS_COUNTING ~Long() {
    if (!digits_ || --digits_->users) return;
    digits_->next_free = digits_->space->first_free;
    digits_->space->first_free = digits_;
  }
  XS_INLINE void operator=(Long x) {
    Digits* const old = digits_;
    digits_ = x.digits_, x.digits_ = old;
  }
  XS_INLINE bool is_zero() const { return !digits_; }
  XS_INLINE bool is_negative() const { return digits_ && digits_->negative; }
  XS_INLINE const Digits& operator*() const { return *digits_; }

 private:
  Digits* digits_;
};
#undef XS_COUNTING

// The number in the first `count` limbs of digits that have just been taken.
XS_INLINE Long finished(Digits* d, int count, i64 bottom, int precision, bool negative) {
  while (count && !d->limb[count - 1]) --count;
  if (!count) {
    d->next_free = d->space->first_free, d->space->first_free = d;
    return Long();
  }
  int first = count > precision ? count - precision : 0;
  while (!d->limb[first]) ++first;
  d->first = first, d->end = count, d->bottom = bottom + first;
  d->precision = precision, d->negative = negative;
  return Long(d);
}

XS_OUTLINE Long exact(Workspace& space, const Big& x) {
  Digits* d = space.take();
  const int shift = int(x.exponent & 63);
  const auto joined = [=](u64 high, u64 low) { return high << shift | low >> 1 >> (63 - shift); };
  d->limb[0] = joined(x.low, 0), d->limb[1] = joined(x.middle, x.low);
  d->limb[2] = joined(x.high, x.middle), d->limb[3] = joined(0, x.high);
  return finished(d, 4, (x.exponent >> 6) - 3, MOST_LIMBS, x.negative);
}

XS_OUTLINE Long exact(Workspace& space, double x, i64 twos = 0) {
  return exact(space, Big(x).times_two_to(twos));
}

// x or -x, in another precision.
XS_OUTLINE Long copied(const Long& x, int precision, bool negate = false) {
  if (x.is_zero()) return x;
  const Digits& from = *x;
  Digits* d = from.space->take();
  for (int k = from.first; k < from.end; ++k) d->limb[k - from.first] = from.limb[k];
  return finished(d, from.end - from.first, from.bottom, precision, from.negative != negate);
}

XS_INLINE Long operator-(const Long& x) {
  return copied(x, x.is_zero() ? 0 : (*x).precision, true);
}

XS_OUTLINE Long signed_sum(const Long& x, const Long& y, bool subtract) {
  if (y.is_zero()) return x;
  if (x.is_zero()) return subtract ? -y : y;
  const Digits &a = *x, &b = *y;
  const int precision = a.precision < b.precision ? a.precision : b.precision;
  const i64 top = a.top() > b.top() ? a.top() : b.top();
  i64 bottom = a.bottom < b.bottom ? a.bottom : b.bottom;
  if (bottom < top - precision - 1) bottom = top - precision - 1;
  const int count = int(top - bottom);
  const bool opposed = (a.negative != b.negative) != subtract;
  Digits* d = a.space->take();
  a.space->work_left -= 2 * count + 8;
  // A difference adds the complement.
  const u64 flip = 0 - u64(opposed);
  u64 carry = opposed;
  XS_ROLLED
  for (int k = 0; k < count; ++k) {
    const u64 own = a.at(bottom + k), partial = own + (b.at(bottom + k) ^ flip);
    d->limb[k] = partial + carry;
    carry = u64(partial < own) | u64(d->limb[k] < partial);
  }
  const bool crosses = opposed && !carry;
  d->limb[count] = opposed ? 0 : carry;
  carry = 1;
  XS_ROLLED
  for (int k = 0; crosses && k < count; ++k) {
    d->limb[k] = ~d->limb[k] + carry;
    carry &= u64(!d->limb[k]);
  }
  return finished(d, count + 1, bottom, precision, a.negative != crosses);
}

XS_INLINE Long operator+(const Long& x, const Long& y) { return signed_sum(x, y, false); }
XS_INLINE Long operator-(const Long& x, const Long& y) { return signed_sum(x, y, true); }

// It is quickest with the longer number first. Columns too low to matter are left out.
XS_OUTLINE Long operator*(const Long& x, const Long& y) {
  if (x.is_zero() || y.is_zero()) return Long();
  const Digits &a = *x, &b = *y;
  const int precision = a.precision < b.precision ? a.precision : b.precision;
  const int in_a = a.end - a.first, in_b = b.end - b.first;
  const int skipped = in_a + in_b > precision + 3 ? in_a + in_b - precision - 3 : 0;
  Digits* d = a.space->take();
  const int first_row = skipped >= in_a ? skipped - in_a + 1 : 0;
  a.space->work_left -= in_a * (in_b - first_row) + 8;
  XS_ROLLED
  for (int j = first_row; j < in_b; ++j) {
    const u64 factor = b.limb[b.first + j];
    u64 carry = 0;
    XS_ROLLED
    for (int i = skipped > j ? skipped - j : 0; i < in_a; ++i) {
      const u64 own = a.limb[a.first + i], low = own * factor + carry;
      u64& column = d->limb[i + j - skipped];
      column = j == first_row ? low : column + low;
      carry = multiply_high(own, factor) + (low < carry) + (column < low);
    }
    d->limb[in_a + j - skipped] = carry;
  }
  return finished(d, in_a + in_b - skipped, a.bottom + b.bottom + skipped, precision,
                  a.negative != b.negative);
}

// The least whole power of two above |x|, as its exponent.
XS_INLINE double log2_size(const Long& x) {
  if (x.is_zero()) return NO_SIZE;
  return double(64 * (*x).top() - leading_zeros((*x).limb[(*x).end - 1]));
}

XS_OUTLINE Big as_big(const Long& x) {
  if (x.is_zero()) return Big(0);
  const Digits& d = *x;
  const i64 top = d.top();
  const int shift = leading_zeros(d.at(top - 1));
  const auto word = [&](i64 k) { return d.at(k) << shift | d.at(k - 1) >> 1 >> (63 - shift); };
  return {word(top - 3), word(top - 2), word(top - 1), 64 * top - shift, d.negative};
}

XS_INLINE double as_double(const Long& x) { return rounded(as_big(x)); }

XS_INLINE bool is_whole(const Long& x) { return x.is_zero() || (*x).bottom >= 0; }

// The signed distance from the nearest whole number.
XS_OUTLINE Long fractional_part(const Long& x) {
  if (is_whole(x)) return Long();
  const Digits& from = *x;
  if (from.top() < 0) return x;
  Digits* d = from.space->take();
  for (int k = 0; k < -from.bottom; ++k) d->limb[k] = from.at(from.bottom + k);
  const Long part = finished(d, int(-from.bottom), from.bottom, MOST_LIMBS, from.negative);
  return from.at(-1) >> 63 ? part - exact(*from.space, from.negative ? -1 : 1) : part;
}

// The precision that has so many bits, whatever its first limb holds.
XS_INLINE int limbs_for(double bits) { return int(min(bits / 64 + 2, double(MOST_LIMBS))); }

// For x other than 0, by Newton's method.
XS_OUTLINE Long inverse_of(const Long& x, int precision) {
  const Long one = exact(*(*x).space, 1);
  Long y = exact(*(*x).space, Big(1) / as_big(x));
  XS_ROLLED
  for (int bits = 180; bits < 64 * (precision - 1); bits *= 2) {
    y = copied(y, limbs_for(2 * bits + 8));
    y = y + y * (one - x * y);
  }
  return copied(y, precision);
}

// With an imaginary part of zero, it is nearly as quick as a Long.
struct LongComplex {
  Long re, im = Long();

  XS_INLINE bool is_zero() const { return re.is_zero() && im.is_zero(); }
};

XS_OUTLINE LongComplex operator+(const LongComplex& x, const LongComplex& y) {
  return {x.re + y.re, x.im + y.im};
}
XS_OUTLINE LongComplex operator-(const LongComplex& x, const LongComplex& y) {
  return {x.re - y.re, x.im - y.im};
}
XS_OUTLINE LongComplex operator*(const LongComplex& x, const Long& y) {
  return {x.re * y, x.im * y};
}
XS_OUTLINE LongComplex operator*(const LongComplex& x, const LongComplex& y) {
  if (y.im.is_zero()) return x * y.re;
  return {x.re * y.re - x.im * y.im, x.re * y.im + x.im * y.re};
}
XS_OUTLINE LongComplex copied(const LongComplex& x, int precision) {
  return {copied(x.re, precision), copied(x.im, precision)};
}
XS_OUTLINE double log2_size(const LongComplex& x) { return max(log2_size(x.re), log2_size(x.im)); }

XS_OUTLINE Big modulus_of(const LongComplex& x) {
  const Big re = as_big(x.re), im = as_big(x.im);
  return im.high ? sqrt(re * re + im * im) : magnitude_of(re);
}

}  // namespace XS_NAMESPACE::hypergeometric
