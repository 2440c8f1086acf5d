// Quantiles where a distribution function is nearly flat, as it is with a small df. The tail there
// goes as x^(df / 2), so the root needs more of its bits than lanes have. This finds it again in
// Big.
#pragma once
#include "method/secant.h"
#include "noncentral/fisher.h"
#include "noncentral/student.h"

namespace XS_NAMESPACE::noncentral {

// The lower tail p, or the upper one if the level is of that.
struct ExactLevel {
  double p;
  bool upper;

  // It rises with x.
  XS_OUTLINE double missed_by(const Big& log_tail, bool of_upper) const {
    const double miss = rounded(log_tail - log(of_upper == upper ? Big(p) : 1 - Big(p)));
    return of_upper ? -miss : miss;
  }
};

XS_OUTLINE double residual_of(const Result<double>& tail, ExactLevel level) {
  const Big exponent = Big(tail.exponent.hi) + tail.exponent.lo;
  return level.missed_by(exponent + log(Big(max(abs(tail.factor), 0x1p-1000))), is_upper(tail));
}

XS_INLINE double exact_residual(const Fisher<double>& law, ExactLevel level, double x) {
  return residual_of(mixture_tail<Big>(law.at<Big>(x, true)), level);
}

// The upper tail of the normal distribution (DLMF 7.6.2, 7.9.1).
XS_OUTLINE Big normal_tail(double x) {
  const Big size = min(abs(x), 1000.0), square = size * size;
  const Big density = exp((square + LOG_TWO_PI.big) * -0.5);
  const bool is_far = abs(x) > 7;
  Big nested = size;
  XS_ROLLED
  for (int n = is_far ? 60 : 160; n > 0; --n)
    nested = size + (is_far ? n / nested : nested * square / (2 * n + 1));
  const Big tail = is_far ? density / nested : 0.5 - density * nested;
  return x < 0 ? 1 - tail : tail;
}

// log P(b, z), as a multiple of b (DLMF 8.7.1). `log_power` is that of z^b / Gamma(b + 1).
XS_OUTLINE Big log_gamma_tail(const Big& b, const Big& z, const Big& log_power) {
  if (approx(z) > 50) return 0;
  Big term = -z, sum = 0;
  XS_ROLLED
  for (int n = 1; term.exponent > -80; ++n) sum = sum + term / (b + n), term = term * z / -(n + 1);
  return log_power + log1p(b * sum);
}

// For t > 0, the upper tail is the integral of phi(w - nc) P(df / 2, df w^2 / (2 t^2)) over w > 0,
// and the lower one is Phi(-nc) plus that of 1 - P. The smaller integral needs only 66 bits. This
// is the trapezoid rule of student_bell.h.
XS_OUTLINE double exact_residual(const Student<double>& law, ExactLevel level, double t) {
  // Beyond this the normal variable is lost in nc, and only the ratio to t counts.
  const double nc = min(law.nc, 0x1p40), peak = nc > 0 ? nc + 1 : 1 / (1 - nc);
  const Big b = Big(law.df) * 0.5, root_b = sqrt(b);
  const Big reach =
      Big(max(t, incomplete_gamma::SMALLEST)) / root_b * (law.nc > nc ? nc / law.nc : 1);
  const Big log_reach = log(reach), log_peak = log(Big(peak));
  const double shape = max(law.df * 0.5, 0x1p-70);  // below which log Gamma(1 + b) is linear
  const Big log_gamma = polygamma::log_gamma(Big(shape) + 1) * b / shape;
  const bool of_p = approx(b * (log_reach - log_peak)) > 0.4;
  const Big log_start = nc < 45 && approx(reach) < peak ? log_reach : log_peak;
  const double step = 0.55 / (max(nc, 0.0) + 7);
  Big sum = 0;
  XS_ROLLED
  for (int leftward = 0; leftward < 2; ++leftward) {
    const Big stride = leftward ? -step : step, change = exp(-stride);
    Big pull = Big(0.1 / (peak * peak)) * (leftward ? change : Big(1));
    XS_ROLLED
    for (int n = leftward; n < 1 << 13; ++n, pull = pull * change) {
      const Big log_w = log_start + stride * n - pull, w = exp(log_w), ratio = w / reach;
      const Big log_p = log_gamma_tail(b, ratio * ratio, b * (log_w - log_reach) * 2 - log_gamma);
      const Big term =
          exp(log_w - (w - nc) * (w - nc) * 0.5) * (pull + 1) * (of_p ? exp(log_p) : -expm1(log_p));
      sum = sum + term;
      if (!term.high || term.exponent < sum.exponent - 70) break;
    }
  }
  sum = sum * step * exp(LOG_TWO_PI.big * -0.5);
  const bool of_upper = of_p || nc < 0;
  const Big tail = of_p ? sum : of_upper ? normal_tail(-nc) - sum : normal_tail(nc) + sum;
  return level.missed_by(log(tail), of_upper);
}

// Goes on from the lanes' root, for x + `shift`.
template <class Law>
XS_INLINE double root_on_plateau(const Law& law, ExactLevel level, double point, double slope,
                                 double shift) {
  const auto residual_at = [&](double x, bool) { return exact_residual(law, level, x - shift); };
  const double least = max(shift, incomplete_gamma::SMALLEST);
  return find_root_by_secants<52>(guessed_root(point, slope), least, true, residual_at).point;
}

XS_ONCE(double, fisher_root_on_plateau, const Fisher<double>& law, ExactLevel level, double point,
        double slope) {
  return root_on_plateau(law, level, point, slope, 0);
}

// Lanes may have had even the sign wrong.
XS_ONCE(double, student_root_on_plateau, const Student<double>& law, double p, double point,
        double slope, double shift) {
  const double beyond = sign_carrier(p - normal_tail(law.nc)), sign = beyond < 0 ? -1 : 1;
  const Student<double> mirrored = {law.df, law.nc * sign};
  const double root = root_on_plateau(mirrored, {p, beyond < 0}, point, slope, shift) - shift;
  return beyond != 0 && root > 0 ? root * sign : 0;
}

// Whether a root in these lanes is in range, and moves by too many times the rounding of the tail
// for a result that is `single` or not. `slope` is that of the tail's logarithm in the root's.
template <class Lanes, class V>
XS_INLINE Mask<V> is_on_plateau(bool single, V df, V root, V slope) {
  const double flat = is_single<Lanes> ? 1.0 / 48 : single ? 0x1p-24 : 1.0 / 12;
  return df < 0.25 && slope < flat && root > (single ? 0x1p-151 : 0) &&
         root <= (single ? 0x1p129 : incomplete_gamma::LARGEST);
}

}  // namespace XS_NAMESPACE::noncentral
