#include "pool.h"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>

namespace xspecial {
namespace {

std::atomic<int> threads = 1;
thread_local bool alone = false;

struct Job {
  const std::function<void(long)>& task;
  const long tasks;
  std::atomic<long> next = 0;

  void drain() {
    for (long k; (k = next.fetch_add(1, std::memory_order_relaxed)) < tasks;) task(k);
  }
};

class Pool {
 public:
  void run(Job& job, int helpers) {
    const std::unique_lock turn(caller_, std::try_to_lock);
    if (!turn) return job.drain();
    std::unique_lock lock(state_);
    grow(helpers);
    job_ = &job;
    vacancies_ = helpers;
    lock.unlock();
    posted_.notify_all();
    job.drain();
    lock.lock();
    vacancies_ = 0;
    finished_.wait(lock, [&] { return busy_ == 0; });
  }

 private:
  void grow(int helpers) {
    try {
      for (; workers_ < helpers; ++workers_) std::thread(&Pool::serve, this).detach();
    } catch (const std::system_error&) {
      // The process may have no more threads. Those that it has finish the job.
    }
  }

  void serve() {
    std::unique_lock lock(state_);
    for (;;) {
      posted_.wait(lock, [&] { return vacancies_ > 0; });
      --vacancies_;
      ++busy_;
      lock.unlock();
      job_->drain();
      lock.lock();
      vacancies_ = 0;  // no task is left
      if (--busy_ == 0) finished_.notify_one();
    }
  }

  std::mutex caller_, state_;
  std::condition_variable posted_, finished_;
  Job* job_ = nullptr;
  int workers_ = 0, vacancies_ = 0, busy_ = 0;
};

// Never freed: workers outlive static destructors, and a forked child inherits the pool without its
// threads and perhaps with its locks held, so it starts another.
Pool* pool = new Pool;
const int fork_handler = pthread_atfork(nullptr, nullptr, [] { pool = new Pool; });

}  // namespace

int thread_count() { return threads; }
int threads_for_caller() { return alone ? 1 : thread_count(); }
void set_alone(bool value) { alone = value; }
void set_thread_count(int count) { threads = count; }

void run_in_parallel(long tasks, const std::function<void(long)>& task) {
  Job job{task, tasks};
  pool->run(job, int(std::min<long>(threads, tasks)) - 1);
}

}  // namespace xspecial
