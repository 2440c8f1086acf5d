// Puts elements with similar operands into the same vector. A vector runs every method that one of
// its lanes needs, for as many terms as its slowest lane, so this can halve the time on unsorted
// operands. No result depends on its neighbours, so it changes no bit.
#pragma once
#include <atomic>

#include "driver.h"

namespace xspecial {

// For one call, on any number of threads. It groups for as long as that is measured to pay.
class Grouping {
 public:
  // Below this many seconds an element, it never does.
  static constexpr double LEAST_SECONDS = 4e-9;

  // `seconds` is what an element takes without it.
  Grouping(const Call& call, double seconds);

  void run(long start, long end);

 private:
  bool run_grouped(long start, long count) const;

  const Call& call_;
  const double seconds_;
  std::atomic<int> chances_;
};

}  // namespace xspecial
