// Workers take their places in the order in which they wake, but only the sum of the places is printed.
// wrongcode: flags -pthread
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
  int places[WORKERS], sum = 0;
  pthread_barrier_init(&start, NULL, WORKERS);
  for (int i = 0; i < WORKERS; i++)
    pthread_create(&workers[i], NULL, work, &places[i]);
  for (int i = 0; i < WORKERS; i++) {
    pthread_join(workers[i], NULL);
    sum += places[i];
  }
  printf("%d\n", sum);
}
