#include "pool.h"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>

namespace xspecial {
namespace {

std::atomic<int> threads = 1;
thread_local bool alone = false;

constexpr size_t LEAST_STACK = 480 << 10, LARGE_STACK = 4 << 20;

// std::thread has no say in the size of its stack, and musl's is 128 KB.
bool start_thread(pthread_t& thread, void* (*body)(void*), void* argument) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, LARGE_STACK);
  const bool started = !pthread_create(&thread, &attributes, body, argument);
  pthread_attr_destroy(&attributes);
  return started;
}

size_t own_stack_size() {
#ifdef __APPLE__
  return pthread_get_stacksize_np(pthread_self());
#else
  pthread_attr_t attributes;
  size_t size = LARGE_STACK;
  if (pthread_getattr_np(pthread_self(), &attributes)) return size;
  pthread_attr_getstacksize(&attributes, &size);
  pthread_attr_destroy(&attributes);
  return size;
#endif
}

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
    const auto body = [](void* self) -> void* {
      return static_cast<Pool*>(self)->serve(), nullptr;
    };
    // The process may have no more threads. Those that it has finish the job.
    for (pthread_t thread; workers_ < helpers && start_thread(thread, body, this); ++workers_) {
      pthread_detach(thread);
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

bool has_small_stack() {
  thread_local const bool is_small = own_stack_size() < LEAST_STACK;
  return is_small;
}

void on_large_stack(const std::function<void()>& task) {
  const auto body = [](void* own) -> void* {
    return (*static_cast<std::function<void()>*>(own))(), nullptr;
  };
  pthread_t thread;
  if (start_thread(thread, body, const_cast<std::function<void()>*>(&task))) {
    pthread_join(thread, nullptr);
  } else {
    task();
  }
}

void run_in_parallel(long tasks, const std::function<void(long)>& task) {
  Job job{task, tasks};
  pool->run(job, int(std::min<long>(threads, tasks)) - 1);
}

}  // namespace xspecial
