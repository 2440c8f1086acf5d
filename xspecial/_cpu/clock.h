// The driver times its own work, since the cost of an element spans four orders of magnitude.
#pragma once
#include <chrono>

namespace xspecial {

using Clock = std::chrono::steady_clock;

inline double seconds_since(Clock::time_point began) {
  return std::chrono::duration<double>(Clock::now() - began).count();
}

}  // namespace xspecial
