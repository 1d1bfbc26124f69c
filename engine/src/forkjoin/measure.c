#include "forkjoin/measure.h"

#include "base/array.h"
#include "forkjoin/record.h"

static int64_t orphaned_frames(const sts_running_job *job) {
  int64_t frames = 0;
  for (const sts_job_deque *orphan = job->first_orphan; orphan; orphan = orphan->next)
    frames += 1 + sts_deque_length(&orphan->frames);
  return frames;
}

// The controller never waits for an answer: it collects them when it next comes by. A worker that
// has not answered by then is in a long leaf, where all its frames are public already.
static void ask_lengths(sts_running_job *job) {
  for (int seat = 0; seat < atomic_load(&job->member_count); seat++) {
    sts_core_worker *worker = sts_job_member(job, seat);
    atomic_store(&worker->reported_length,
                 sts_deque_length(&atomic_load(&job->members[seat])->frames));
    if (!sts_worker_is_busy(worker)) continue;
    atomic_store(&worker->length_wanted, true);
    sts_worker_interrupt(worker);
  }
  job->samples.orphaned = orphaned_frames(job);
  job->samples.pending = job->samples.ever_asked = true;
}

static void collect_lengths(sts_running_job *job) {
  if (!job->samples.pending) return;
  job->samples.last = job->samples.orphaned;
  for (int seat = 0; seat < atomic_load(&job->member_count); seat++)
    job->samples.last += atomic_load(&sts_job_member(job, seat)->reported_length);
  job->samples.sum += job->samples.last;
  job->samples.count++;
  job->samples.pending = false;
}

static void snapshot(sts_running_job *job, bool whole) {
  for (int seat = 0; seat < atomic_load(&job->member_count); seat++) {
    sts_core_worker *worker = sts_job_member(job, seat);
    if (!worker->descheduled && worker->frame && (whole || worker->changed_since_snapshot))
      sts_record_snapshot(worker, whole);
  }
  if (job->queue) sts_record_queue(job, whole);
}

void sts_measure_snapshot_whole(sts_running_job *job) {
  snapshot(job, true);
}

void sts_measure_sample(sts_running_job *job) {
  if (job->run->simulated) {
    snapshot(job, false);
    return;
  }
  pthread_mutex_lock(&job->lock);
  collect_lengths(job);
  ask_lengths(job);
  pthread_mutex_unlock(&job->lock);
}

static void observe_ready(sts_running_job *job, sts_observation *seen) {
  if (job->run->simulated) {
    double integral = sts_gauge_integral(&job->ready, job->run->now);
    seen->ready = (integral - job->mark.ready) / (double)seen->length;
    seen->ready_at_end = job->ready.level;
    job->mark.ready = integral;
    return;
  }
  // A job that arrived since the last sample has only what is public now. For an older one, which a
  // late controller had no time to ask, its last answer is far nearer the truth than that.
  if (!job->samples.ever_asked) ask_lengths(job);
  collect_lengths(job);
  seen->ready = job->samples.count ? (double)job->samples.sum / job->samples.count
                                   : (double)job->samples.last;
  seen->ready_at_end = (double)job->samples.last;
  job->samples.sum = job->samples.count = 0;
}

// A real worker can change state while its stopwatches are read, which shifts a little time from
// one quantum into the next. That must not give a negative mean.
static double mean_cores(sts_ns time, sts_ns length) {
  return time > 0 ? (double)time / (double)length : 0;
}

static void observe_time(sts_running_job *job, const sts_counts *tally, sts_observation *seen) {
  sts_ns held = 0, busy = 0;
  for (int state = STS_WORKING; state < STS_STATE_COUNT; state++) {
    sts_ns time = tally->time[state] - job->mark.tally.time[state];
    held += time;
    if (state == STS_WORKING || state == STS_MUGGING) busy += time;
  }
  seen->held = mean_cores(held, seen->length);
  seen->busy = mean_cores(busy < held ? busy : held, seen->length);
}

static void observe_attempts(sts_running_job *job, const sts_counts *tally, sts_observation *seen) {
  const sts_counts *mark = &job->mark.tally;
  double cost = (double)job->run->options.costs.steal;
  double parked = sts_gauge_integral(&job->parked, job->run->now);
  double futile = sts_gauge_integral(&job->futile, job->run->now);
  seen->attempts = (double)(tally->attempts - mark->attempts);
  seen->futile_attempts = (double)(tally->futile_attempts - mark->futile_attempts);
  seen->victim_lengths = (double)(tally->victim_lengths - mark->victim_lengths);
  if (parked > job->mark.parked) seen->attempts += (parked - job->mark.parked) / cost;
  if (futile > job->mark.futile) seen->futile_attempts += (futile - job->mark.futile) / cost;
  if (seen->futile_attempts > seen->attempts) seen->futile_attempts = seen->attempts;
  job->mark.parked = parked;
  job->mark.futile = futile;
}

static sts_series_point *last_point(const sts_running_job *job) {
  sts_job_result *result = &job->submission->result;
  return result->series_count ? &result->series[result->series_count - 1] : NULL;
}

void sts_measure_quantum(sts_running_job *job) {
  sts_ns now = job->run->now;
  sts_observation seen = {.length = now > job->mark.time ? now - job->mark.time : 1};
  pthread_mutex_lock(&job->lock);
  sts_counts tally = job->departed;
  int members = atomic_load(&job->member_count);
  for (int seat = 0; seat < members; seat++) {
    const sts_core_worker *worker = sts_job_member(job, seat);
    sts_counts_add(&tally, &worker->tally, now);
    seen.running_at_end += sts_worker_is_busy(worker);
  }
  seen.deques = members + atomic_load(&job->orphan_count);
  observe_time(job, &tally, &seen);
  observe_attempts(job, &tally, &seen);
  observe_ready(job, &seen);
  pthread_mutex_unlock(&job->lock);

  job->mark.time = now;
  job->mark.tally = tally;
  job->seen.observed = seen;
  sts_series_point *point = last_point(job);
  if (!point) return;
  point->busy = seen.busy;
  // Nothing is granted under these, so the series shows what the job had on average.
  if (job->run->sharing != STS_SPACE_SHARED) point->allotment = (int)(seen.held + 0.5);
}

void sts_measure_from_quantum_start(sts_job *seen) {
  sts_running_job *job = (sts_running_job *)seen;
  job->mark.time = job->run->quantum_start;
  job->mark.ready = sts_gauge_integral(&job->ready, job->mark.time);
}

void sts_measure_open_point(sts_running_job *job) {
  sts_job_result *result = &job->submission->result;
  if (!job->run->options.series) return;
  if (!STS_RESERVE(result->series, result->series_capacity, result->series_count + 1)) {
    sts_run_out_of_memory(job->run);
    return;
  }
  result->series[result->series_count++] = (sts_series_point){.time = job->run->now};
  sts_measure_update_point(job);
}

bool sts_measure_update_point(sts_running_job *job) {
  sts_series_point *point = last_point(job);
  if (!point || point->time != job->run->now) return false;
  point->desire = job->seen.request;
  point->allotment = job->seen.allotment;
  return true;
}
