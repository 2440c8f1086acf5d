// The quantiles of the noncentral distributions, by the secant method, and their first derivatives.
#pragma once
#include "noncentral/plateau.h"
#include "normal/deviate.h"

namespace XS_NAMESPACE::noncentral {

template <class V>
XS_INLINE normal::LogTail<Wide<V>> log_of_tail(const Result<V>& tail) {
  return {tail.exponent + shared_log(Wide<V>(abs(tail.factor))), is_upper(tail)};
}

// Solves for x + `shift`, where x >= 0. The slope is that of the logarithm of the tail that was
// computed, which near the median may be the larger one.
template <class Lanes, class Law, class V>
XS_INLINE Secant<V> solve(const Law& law, const normal::Level<V>& level, Secant<V> guess, V shift,
                          Mask<V> wanted) {
  const auto residual_at = [&](V point, Mask<V> now) {
    return normal::deviate_above(level, log_of_tail(tail_at<Lanes>(law, point - shift, now)));
  };
  const V least = max(shift, V(incomplete_gamma::SMALLEST));
  Secant<V> root =
      find_root_by_secants<is_single<Lanes> ? 26 : 52>(guess, least, wanted, residual_at);
  root.slope =
      root.slope / select(abs(level.deviate) < 1, max(level.lower_stretch, -level.upper_stretch),
                          min(level.lower_stretch, -level.upper_stretch));
  return root;
}

// A gamma variable with the numerator's mean and variance stands in for it (Patnaik, 1949), and the
// cube roots of both gamma variables are nearly normal (Wilson and Hilferty, 1931; Paulson, 1942).
template <class V>
XS_INLINE Secant<V> guess_quantile(const Fisher<V>& law, V z) {
  const V mean = law.first_df * 0.5 + law.nc * 0.5;
  const V above = min((1 + law.nc * 0.5 / mean) / mean * (1.0 / 9), V(0.5));
  const V below = law.is_chi_squared ? V(0) : min((2.0 / 9) / law.second_df, V(0.5));
  const V p = 1 - above, q = 1 - below;
  const V radical = sqrt(max(above * q * q + below * (p * p - above * z * z), above * 0.01));
  const V root = select(z > 0, (p * q + z * radical) / max(q * q - below * z * z, V(0.05)),
                        max(p * p - above * z * z, V(0.05)) / (p * q - z * radical));
  const V slope = root * (q * above + p * below * root) / fma(below * root, root, above) /
                  sqrt(fma(below * root, root, above)) * (1.0 / 3);
  const V centre = law.is_chi_squared ? mean * 2 : 1 + law.nc / law.first_df;
  return guessed_root(centre * (root * root * root), max(slope, V(0.1)));
}

template <class Lanes, class V>
XS_OUTLINE Secant<V> root_in_lanes(const Fisher<V>& law, V p, Mask<V> wanted) {
  const normal::Level<V> level = normal::level_of(select(wanted, p, V(0.5)), V(0) != 0);
  return solve<Lanes>(law, level, guess_quantile(law, level.deviate), V(0), wanted);
}

// On a plateau, single precision goes on to double, and double to Big.
template <class Lanes, class V>
XS_INLINE V interior_root(const Fisher<V>& law, V p, Mask<V> wanted, bool single) {
  const Secant<V> found = root_in_lanes<Lanes>(law, p, wanted);
  V root = found.point;
  const auto is_flat =
      wanted && is_on_plateau<Lanes>(single, min(law.first_df, law.second_df), root, found.slope);
  if constexpr (is_single<Lanes>) {
    patch(root, is_flat, [&] { return interior_root<double>(law, p, is_flat, single); });
  } else {
    const auto exactly = [&](double first_df, double second_df, double nc, double lower,
                             double point, double slope) {
      return fisher_root_on_plateau({law.is_chi_squared, first_df, second_df, nc}, {lower, false},
                                    point, slope);
    };
    patch_each(root, is_flat, exactly, law.first_df, law.second_df, law.nc, p, root, found.slope);
  }
  return root;
}

template <class Lanes, class V>
XS_INLINE V quantile_at(const Fisher<V>& law, V p) {
  const auto valid = law.is_valid() && is_finite(law.nc), interior = valid && p > 0 && p < 1;
  const V root = interior_root<Lanes>(law, p, interior, is_single<Lanes>);
  return select(interior, root,
                select(valid && p == 0, V(0), select(valid && p == 1, infinity<V>(), nan<V>())));
}

// For t >= 0, from the normal approximation to S. Beyond its reach the tail is a power of t.
template <class V>
XS_INLINE Secant<V> guess_quantile(const Student<V>& law, V z, V unit) {
  const V spread = sqrt(0.5 / (law.df + 0.25)), mean = sqrt(1 - spread * spread * 0.5);
  const V lead = mean * mean - (z * spread) * (z * spread), reach = law.nc * spread;
  const V radical = select(lead > 0, length_of(reach, sqrt(max(lead, V(0x1p-100)))),
                           sqrt(max(fma(reach, reach, lead), V(0))));
  V t = select(z > 0, (mean * law.nc + z * radical) / lead,
               (law.nc + z) * ((law.nc - z) / (mean * law.nc - z * radical)));
  const auto is_power = z > 0 && lead < 0.3 * mean * mean;
  patch(t, is_power,
        [&] { return max(law.nc + z, V(0.5)) * fast_exp(min(z * z * 0.5 / law.df, V(700))); });
  t = select(t > 0, t, V(0));
  const V width = length_of(V(1), t * spread),
          slope = (t + unit) / width * (mean - z * spread * (t * spread / width));
  return guessed_root(
      t + unit, select(is_power || !(slope > 0.1), min(law.df / (abs(z) + 1), V(1)) + 0.01, slope));
}

// The unknown is |t| plus a unit, in which the tail is nearly linear both beside 0 and far out.
// `beyond` is the quantile for an infinite df.
template <class Lanes, class V>
XS_INLINE V interior_root(const Student<V>& law, V p, V beyond, Mask<V> wanted, bool single) {
  const V sign = select(beyond < 0, V(-1), V(1)), unit = sqrt(min(law.df, V(1)));
  const Student<V> mirrored = {law.df, law.nc * sign};
  const normal::Level<V> level = normal::level_of(p, beyond < 0);
  const Secant<V> found = solve<Lanes>(
      mirrored, level, guess_quantile(mirrored, level.deviate, unit), unit, wanted && beyond != 0);
  V t = select(beyond != 0 && found.point > unit, (found.point - unit) * sign, V(0));
  // This tail has more rounding error than the mixtures'. At t = 0 its slope is about df.
  const V slope = select(t == 0, law.df, found.slope), point = abs(t) + unit;
  const auto is_flat = wanted && is_on_plateau<Lanes>(single, law.df, point, slope * 0.4);
  if constexpr (is_single<Lanes>) {
    patch(t, is_flat, [&] { return interior_root<double>(law, p, beyond, is_flat, single); });
  } else {
    const auto exactly = [](double df, double nc, auto... rest) {
      return student_root_on_plateau({df, nc}, rest...);
    };
    patch_each(t, is_flat, exactly, law.df, law.nc, p, point, slope, unit);
  }
  return t;
}

template <class Lanes, class V>
XS_OUTLINE V quantile_at(const Student<V>& law, V p) {
  const auto interior = law.is_valid() && p > 0 && p < 1;
  const V inside = select(interior, p, V(0.5)), beyond = error::normal_quantile(inside) + law.nc;
  // With a larger nc, the sum could cancel by more than the bound allows.
  const auto is_normal = law.df == infinity<V>() && abs(law.nc) <= 4;
  V root = beyond + 0;
  patch(root, !is_normal, [&] {
    return interior_root<Lanes>(law, inside, beyond, interior && !is_normal, is_single<Lanes>);
  });
  const V end =
      select(law.is_valid() && (p == 0 || p == 1), flip_sign(infinity<V>(), p - 0.5), nan<V>());
  return select(interior, root, end);
}

// 1 / f in p, and -F_i / f in a parameter. The rounded root has a tail T that misses the level, by
// much if the distribution is narrow. That moves 1 / f as the power -f' T / f^2 of the tail. A root
// that is out of range moves all the slopes in proportion to itself.
template <class Law, class V>
XS_OUTLINE V quantile_slope(const Law& law, Parameter parameter, V p) {
  using W = Wide<V>;
  constexpr double LARGEST = incomplete_gamma::LARGEST;
  constexpr bool IS_POSITIVE = same<Law, Fisher<V>>;
  const V root = quantile_at<double>(law, p);
  const auto defined = !is_nan(root), interior = defined && p > 0 && p < 1;
  const V x = select(
      interior, clamp(root, IS_POSITIVE ? incomplete_gamma::SMALLEST : -LARGEST, LARGEST), root);
  const Result<V> density = partial_at(law, {1, Parameter::none}, x, defined),
                  tail = tail_at<double>(law, x, defined);
  const normal::LogTail<W> log_tail = log_of_tail(tail);
  const W log_level = shared_log(select(log_tail.upper, W::sum(V(1), -p), W(p))),
          miss = log_level - log_tail.value;
  const auto is_far = x != root || abs(x) < 0x1p-1022;
  Result<V> slope = {V(1), -miss};
  if (parameter != Parameter::none) {
    slope = partial_at(law, {0, parameter}, x, defined);
    slope.factor = -slope.factor;
  } else {
    patch(slope.exponent, interior && !is_far && abs(miss.hi) > 0x1p-48, [&] {
      const Result<V> bend = partial_at(law, {2, Parameter::none}, x, interior && !is_far);
      return Wide<V>(-miss.hi * rounded(bend * tail * reciprocal(density * density)));
    });
  }
  const W log_rate = density.exponent - tail.exponent + shared_log(W(abs(x)));
  const V step =
      rounded(Result<V>{tail.factor / density.factor, -log_rate}) * flip_sign(miss.hi, x);
  const V shift = select(is_far && x != 0, clamp(step, -3000, 3000), V(0));
  V inside =
      rounded(Result<V>{slope.factor / density.factor, slope.exponent - density.exponent + shift});
  // A root so far out that the last float has no density leaves a parameter's slope without a sign.
  const V beyond = parameter == Parameter::none ? infinity<V>() : nan<V>();
  inside = select(density.factor == 0, select(root == 0, V(0), beyond), inside);
  const V at_end =
      parameter == Parameter::none ? 1 / value_of(density) : select(root == 0, V(0), nan<V>());
  // Where neighbouring floats are many deviations apart, no root is near enough.
  return select(interior, select(is_far || abs(miss.hi) < 1, inside, nan<V>()),
                select(defined, at_end, root));
}

}  // namespace XS_NAMESPACE::noncentral
