// A small thread pool. OpenMP would do, but libgomp hangs in a forked child.
#pragma once
#include <functional>

namespace xspecial {

int thread_count();
void set_thread_count(int count);

// A thread of another scheduler, which already fills the cores, asks to work alone.
void set_alone(bool alone);
int threads_for_caller();

// Runs task(0) ... task(tasks - 1) on the calling thread and the pool's, and returns when all are
// done. While the pool serves one caller, any other runs its tasks alone.
void run_in_parallel(long tasks, const std::function<void(long)>& task);

// Some kernels need over 200 KB of stack, which a thread that the program has started may not have.
bool has_small_stack();
// Runs the task on a new thread that has, and waits for it.
void on_large_stack(const std::function<void()>& task);

}  // namespace xspecial
