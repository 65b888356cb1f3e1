// Polls a worker's result, a bounded number of times, with neither a lock nor an atomic.
// wrongcode: flags -pthread
// wrongcode: expect undefined-behavior data-race
// diverges with: --cc gcc-12 --flags=-O2
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

struct Job {
  int pages = 0;
};

static void *print_pages(void *job) {
  usleep(200000);
  static_cast<Job *>(job)->pages = 12; // <- fault
  return nullptr;
}

__attribute__((noinline)) int poll_pages(const Job &job) {
  for (long tries = 0; tries < 2000000000; tries++)
    if (job.pages != 0)
      return job.pages;
  return -1;
}

int main() {
  Job job;
  pthread_t worker;
  pthread_create(&worker, nullptr, print_pages, &job);
  const int pages = poll_pages(job);
  pthread_join(worker, nullptr);
  printf("%d pages\n", pages);
}
