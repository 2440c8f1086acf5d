// What is asked of a hypergeometric function, and how it answers.
#pragma once
#include "number/scaled.h"

namespace XS_NAMESPACE::hypergeometric {

// 0F1(c; z), 1F1(a; c; z), 2F1(a, b; c; z) and U(a, c, z). In this family the lower parameter is
// always c, and a parameter that a function lacks is 0.
enum class Kind { limit, kummer, gauss, tricomi };

XS_INLINE constexpr int uppers_of(Kind kind) {
  return kind == Kind::gauss ? 2 : kind != Kind::limit;
}

// Accuracies to ask for, which leave a result within 4 ULP.
constexpr int SINGLE_BITS = 25, DOUBLE_BITS = 51;

// It is the same in every lane.
struct Request {
  int bits;       // the relative accuracy, up to 100
  int order = 0;  // of a derivative in z
  // How a, b and c move, for a slope in the parameters.
  int rate[3] = {};
  // Whether the accuracy is that of the logarithm, which beside 1 is harder to have.
  bool for_logarithm = false;
  // Whether the result is rounded as it is, so that its digits do not matter if it underflows.
  bool is_final = false;
};

// The real part of z saturates here in a factor exp(z), where a double still counts the doublings.
constexpr double LARGEST_EXPONENT = 0x1p44;

template <class V>
XS_INLINE Mask<V> no_lanes() {
  return V(0) != 0;
}

// X is a Wide number, real or complex. The factor alone holds a zero, an infinity or a NaN.
template <class X>
using Result = Scaled<X, Binary<Doubles<X>>>;

template <class X>
XS_INLINE auto value_of(const Result<X>& x) {
  return ldexp(approx(x.factor), x.exponent.count);
}

}  // namespace XS_NAMESPACE::hypergeometric
