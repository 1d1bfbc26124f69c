// Builds a run, drives it and takes it apart.
#include <stdlib.h>

#include "base/params.h"
#include "base/text.h"
#include "platform/clock.h"
#include "platform/topology.h"
#include "runtime/drive.h"
#include "stream/layout.h"
#include "stream/state.h"

static bool attach(sts_stream *run, sts_kernel *kernel, sts_queue_end *end) {
  int port = kernel->port_count[end->side]++;
  kernel->ports[end->side][port] = end;
  bool issues = end->side == STS_INPUT && port == 0;
  if (kernel->spec.kind != STS_ORDERED || issues || sts_stream_is_static(run)) return true;
  bool naive = run->options.scheduler.tickets == STS_TICKETS_NAIVE;
  return sts_ticket_server_init(&end->server, naive ? 1 : run->options.cores);
}

static bool build_graph(sts_stream *run, const sts_stream_layout *layout) {
  const sts_stream_program *program = run->options.program;
  run->kernels = sts_allocate_aligned((size_t)program->kernel_count * sizeof *run->kernels);
  run->queues = sts_allocate_aligned((size_t)(program->queue_count + 1) * sizeof *run->queues);
  if (!run->kernels || !run->queues) return false;
  for (int i = 0; i < program->kernel_count; i++, run->kernel_count++) {
    sts_kernel *kernel = &run->kernels[i];
    kernel->spec = program->kernels[i];
    kernel->index = i;
    kernel->cost_scale = run->options.cost_scales ? run->options.cost_scales[kernel->spec.job] : 1;
    kernel->quota = layout->quotas[i];
    if (kernel->spec.code->frame_size > run->frame_size)
      run->frame_size = kernel->spec.code->frame_size;
  }
  for (int i = 0; i < program->queue_count; i++) {
    sts_queue *queue = &run->queues[run->queue_count++];
    if (!sts_queue_init(queue, &layout->queues[i], i, run->options.whole_pops) ||
        !attach(run, &run->kernels[queue->spec.from], &queue->ends[STS_OUTPUT]) ||
        !attach(run, &run->kernels[queue->spec.to], &queue->ends[STS_INPUT]))
      return false;
  }
  return true;
}

static bool build_cores(sts_stream *run) {
  run->cores = sts_allocate_aligned((size_t)run->options.cores * sizeof *run->cores);
  if (!run->cores) return false;
  bool ok = true;
  for (int i = 0; i < run->options.cores; i++) {
    sts_stream_core *core = &run->cores[i];
    core->run = run;
    core->index = i;
    core->kernel = run->kernels;
    core->random = sts_random_for(run->options.seed, STS_STREAM_VICTIMS, (uint64_t)i);
    sts_parker_init(&core->parker);
    if (!sts_stream_is_static(run)) continue;
    core->shares = calloc((size_t)run->kernel_count, sizeof *core->shares);
    ok = ok && core->shares;
  }
  return ok && sts_event_queue_init(&run->events,
                                    run->options.cores + sts_hardware_actors(run->options.sockets));
}

static bool launch(sts_stream *run, sts_error *error) {
  sts_stream_record_program(run);
  for (int i = 0; i < run->options.cores; i++) {
    if (!sts_stream_is_static(run)) sts_stream_place(&run->cores[i]);
    sts_event_queue_schedule(&run->events, i, run->cores[i].now);
  }
  return !sts_stream_is_real(run) || sts_stream_start_threads(run, error);
}

sts_stream *sts_stream_start(const sts_stream_options *options, sts_error *error) {
  sts_stream_layout *layout = sts_stream_lay_out(options, error);
  if (!layout) return NULL;
  sts_stream *run = sts_allocate_aligned(sizeof *run);
  if (run) {
    run->options = *options;
    atomic_init(&run->end, STS_NEVER);
    pthread_mutex_init(&run->rest_lock, NULL);
    sts_parker_init(&run->driver);
    sts_threads_init(&run->host_threads);
  }
  bool built = run && build_graph(run, layout) && build_cores(run) && sts_stream_traffic_init(run);
  free(layout);
  if (built ? launch(run, error) : sts_out_of_memory(error)) return run;
  sts_stream_destroy(run);
  return NULL;
}

static bool is_over(const void *run) {
  return sts_stream_is_over(run);
}

bool sts_stream_advance(sts_stream *run, sts_ns budget) {
  sts_driven driven = {run, is_over, run->options.trace, .drain_period = 2 * STS_MILLISECOND};
  if (sts_stream_is_real(run))
    sts_drive_real(driven, &run->driver, run->origin, budget);
  else
    sts_drive_simulated(driven, sts_stream_simulate_event, &run->now, budget);
  return !sts_stream_is_over(run);
}

sts_ns sts_stream_now(const sts_stream *run) {
  if (sts_stream_is_over(run)) return atomic_load(&run->end);
  return atomic_load(&run->started) ? sts_host_time() - run->origin : run->now;
}

void sts_stream_stop(sts_stream *run) {
  sts_stream_end(run, sts_stream_now(run));
}

sts_ns sts_stream_kernel_end(const sts_stream *run, int kernel) {
  return atomic_load(&run->kernels[kernel].ended) ? run->kernels[kernel].last_fired : -1;
}

static sts_ns accounted_time(const sts_stream_core *core) {
  sts_ns sum = 0;
  for (int state = 0; state < STS_STREAM_STATE_COUNT; state++)
    sum += core->tally.time[state];
  return sum;
}

bool sts_stream_finish(sts_stream *run, sts_error *error) {
  sts_stream_stop(run);
  sts_threads_join(&run->host_threads);
  sts_ns end = atomic_load(&run->end);
  for (int i = 0; i < run->options.cores; i++)
    if (run->cores[i].now > end) end = run->cores[i].now;
  atomic_store(&run->end, end);
  sts_hardware_finish(run->hardware, run->now);
  for (sts_stream_core *core = run->cores; core < run->cores + run->options.cores; core++) {
    core->now = end;
    sts_stream_enter(core, STS_IN_IDLE);
    STS_ASSERT(accounted_time(core) == end);
  }
  run->cores->tally.thread_time += atomic_load(&run->threads) * end;
  if (atomic_load(&run->failed)) *error = run->failure;
  return !atomic_load(&run->failed);
}

const sts_stream_tally *sts_stream_tally_of(const sts_stream *run, int core) {
  return &run->cores[core].tally;
}

int sts_stream_peak_threads(const sts_stream *run) {
  return atomic_load(&run->peak_threads);
}

void sts_stream_destroy(sts_stream *run) {
  if (!run) return;
  sts_stream_stop(run);
  sts_threads_join(&run->host_threads);
  sts_threads_destroy(&run->host_threads);
  for (int i = 0; run->cores && i < run->options.cores; i++) {
    free(run->cores[i].thread);
    free(run->cores[i].spare);
    free(run->cores[i].shares);
    sts_parker_destroy(&run->cores[i].parker);
  }
  for (int i = 0; i < run->kernel_count; i++) {
    for (sts_kernel_thread *thread = run->kernels[i].first_ready, *next; thread; thread = next) {
      next = thread->next_ready;
      free(thread);
    }
  }
  for (int i = 0; i < run->queue_count; i++)
    sts_queue_destroy(&run->queues[i]);
  sts_stream_traffic_destroy(run);
  sts_event_queue_destroy(&run->events);
  sts_parker_destroy(&run->driver);
  pthread_mutex_destroy(&run->rest_lock);
  free(run->cores);
  free(run->kernels);
  free(run->queues);
  free(run);
}

static bool find_scheme(const char *name, sts_stream_scheme *scheme, sts_error *error) {
  for (*scheme = 0; *scheme < STS_STREAM_SCHEME_COUNT; ++*scheme)
    if (sts_same_name(name, sts_stream_presets[*scheme].name)) return true;
  return sts_refuse(error, "there is no stream scheduler \"%.60s\"; try qes-pss-prs", name);
}

bool sts_stream_run_program(const sts_stream_program *program, const char *scheduler, int threads,
                            sts_error *error) {
  sts_stream_options options = {.program = program, .clock = STS_CLOCK_REAL, .cores = threads};
  if (threads < 1 || threads > STS_MAX_CORES)
    return sts_refuse(error, "use from 1 to %d threads", STS_MAX_CORES);
  if (!find_scheme(scheduler, &options.scheduler.scheme, error) ||
      !sts_params_read_one(NULL, sts_stream_presets[options.scheduler.scheme].params,
                           &options.scheduler, scheduler, error))
    return false;
  sts_stream *run = sts_stream_start(&options, error);
  if (!run) return false;
  while (sts_stream_advance(run, STS_SECOND))
    continue;
  bool ok = sts_stream_finish(run, error);
  sts_stream_destroy(run);
  return ok;
}
