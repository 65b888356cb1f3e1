// Polls for a worker's result; a release store and an acquire load order the plain accesses.
// wrongcode: flags -pthread
#include <pthread.h>
#include <sched.h>
#include <stdio.h>

struct Job {
  int pages = 0;
  bool done = false;
};

static void *print_pages(void *context) {
  Job *job = static_cast<Job *>(context);
  job->pages = 12;
  __atomic_store_n(&job->done, true, __ATOMIC_RELEASE);
  return nullptr;
}

int main() {
  Job job;
  pthread_t worker;
  pthread_create(&worker, nullptr, print_pages, &job);
  while (!__atomic_load_n(&job.done, __ATOMIC_ACQUIRE))
    sched_yield();
  printf("%d pages\n", job.pages);
  pthread_join(worker, nullptr);
}
