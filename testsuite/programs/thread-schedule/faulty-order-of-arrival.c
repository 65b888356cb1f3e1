// Workers take their places in the order in which they wake. There is no race, but the order is printed.
// wrongcode: flags -pthread
// wrongcode: expect nondeterministic thread-schedule
// diverges with: --cc gcc-12 --flags=-O2
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { WORKERS = 24 };

static pthread_barrier_t start;
static atomic_int arrived;

static void *work(void *place) {
  pthread_barrier_wait(&start);
  for (int nap = 0; nap < 20; nap++)
    usleep(50);
  *(int *)place = arrived++;
  return NULL;
}

int main(void) {
  pthread_t workers[WORKERS];
  int places[WORKERS];
  pthread_barrier_init(&start, NULL, WORKERS);
  for (int i = 0; i < WORKERS; i++)
    pthread_create(&workers[i], NULL, work, &places[i]); // <- fault
  for (int i = 0; i < WORKERS; i++) {
    pthread_join(workers[i], NULL);
    printf("%d\n", places[i]);
  }
}
