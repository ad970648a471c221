/* Findings on how the threads share the work, and on how repeats of a run agree. */
#include <stdlib.h>

#include "analyse/categories.h"
#include "analyse/rules.h"

/* Threads that wait in a runtime are the sign of poor sharing, and not work to share. */
static gboolean
is_overhead(const PpInquiry *inquiry, const PpGroup *group)
{
    return pp_category_is_overhead(pp_group_category(inquiry->breakdown, group));
}

/* "one thread of four", "at most 18 threads of 36". */
static const char *
threads_used(const PpInquiry *inquiry, const PpIdleWork *work)
{
    return pp_phrase(inquiry, "%s%s thread%s of %s",
                     work->fewest_threads < work->most_threads ? "at most " : "",
                     pp_say_number(work->most_threads).text, work->most_threads == 1 ? "" : "s",
                     pp_say_number(inquiry->breakdown->team_threads).text);
}

static const char *
idle_loops(const PpInquiry *inquiry, const PpGroup *group)
{
    g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < group->loop_count; i++) {
        if (pp_loop_leaves_threads_idle(inquiry->breakdown, group->loops[i])) {
            g_array_append_val(loops, group->loops[i]);
        }
    }
    return loops->len > 0 ? pp_phrase_loops(inquiry, (guint *)loops->data, loops->len) : NULL;
}

static void
word_idle_threads(const PpInquiry *inquiry, const PpGroup *group, const PpIdleWork *work,
                  PpDraft *draft)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    PpFinding *finding = &draft->finding;
    const char *name = pp_say_group(inquiry->arena, group);
    const char *subject =
        work->pct < 0.9 * group->pct ? pp_phrase(inquiry, "part of %s", name) : name;
    const char *threads = threads_used(inquiry, work);
    const char *time = pp_phrase_time(inquiry, work->slowest_time);
    gboolean is_serial = work->most_threads == 1;
    const char *sameness =
        is_serial ? "one thread runs all of it, that " : "the same threads run all of it, that ";
    PpNumeral team = pp_say_number(breakdown->team_threads);
    PpNumeral of_run = pp_rough_percent(fmin(100 * work->slowest_time / breakdown->wall_time, 100));

    finding->place = idle_loops(inquiry, group);
    finding->title = pp_phrase(inquiry, "%s runs on %s and takes %s%s of the run%s", subject,
                               threads, pp_thread_times_are_in_doubt(breakdown) ? "up to " : "",
                               of_run.text, pp_phrase_gain(inquiry, draft, "sharing it out"));
    finding->text = pp_phrase(inquiry,
                              "Coverage understates this: it is only %s of all threads' time "
                              "together. Its %s spends %s in %s, where the other%s no part.",
                              pp_percent(work->pct).text, is_serial ? "thread" : "slowest thread",
                              time, work->function_count == 0 ? finding->place : "this code",
                              breakdown->team_threads == 2 ? " thread takes" : " threads take");
    finding->action = pp_phrase(inquiry, "share %s between the threads", name);
    finding->evidence = pp_phrase(inquiry, "%s %s all of this work, for %s.", threads,
                                  is_serial ? "does" : "do", time);
    finding->caveat = pp_phrase(
        inquiry,
        "The bound supposes that %sthe other threads wait, and that the work can be shared.",
        work->loop_count + work->function_count == 1 ? "" : sameness);
    draft->keys[0] = (PpKeyFigure){ time,
                                    pp_phrase(inquiry, "in %s, on %s", name,
                                              is_serial ? "one thread" : "its slowest thread"),
                                    TRUE };
    draft->keys[1] = pp_key_bound(inquiry, draft,
                                  pp_phrase(inquiry, "if %s threads share it evenly", team.text));
}

void
pp_rule_idle_threads(PpInquiry *inquiry)
{
    const PpBreakdown *breakdown = inquiry->breakdown;

    for (guint i = 0; breakdown->team_threads > 1 && i < breakdown->kept_group_count; i++) {
        const PpGroup *group = &breakdown->groups[i];
        PpIdleWork work = pp_idle_work(breakdown, group);
        PpDraft draft = pp_draft("idle-threads", PP_BASIS_MEASURED, i);
        double other_pct =
            pp_thread_times_are_in_doubt(breakdown) ? work.saved_pct_by_coverage : work.saved_pct;

        if (!work.matters || is_overhead(inquiry, group) ||
            !pp_draft_bound(inquiry, &draft, fmax(work.saved_pct, other_pct))) {
            continue;
        }
        draft.finding.figure = "balance";
        word_idle_threads(inquiry, group, &work, &draft);
        if (pp_thread_times_are_in_doubt(breakdown)) {
            draft.finding.lower_speedup =
                pp_projected_speedup(breakdown, fmin(work.saved_pct, other_pct));
            draft.finding.text = pp_phrase(
                inquiry,
                "%s The bound is %s to %s, as the table's thread times and coverage disagree.",
                draft.finding.text, pp_fixed(draft.finding.lower_speedup, 2).text,
                pp_speedup(draft.finding.speedup).text);
        }
        g_array_append_val(inquiry->drafts, draft);
    }
}

static gboolean
is_imbalanced(const PpBreakdown *breakdown, guint loop)
{
    return pp_sheet_number(&breakdown->run->loop_values, PP_METRIC_SPEEDUP_BALANCED, loop) >= 1.2 &&
           pp_saved_time(breakdown, pp_balance_saving(breakdown, loop)) >=
               PP_LEAST_RUN_FRACTION * breakdown->wall_time &&
           !pp_loop_leaves_threads_idle(breakdown, loop);
}

static void
word_imbalance(const PpInquiry *inquiry, const PpGroup *group, const GArray *loops, PpDraft *draft)
{
    PpFinding *finding = &draft->finding;
    const PpSheet *sheet = &inquiry->run->loop_values;
    const guint *first = (const guint *)loops->data;
    const char *name = pp_say_group(inquiry->arena, group);
    double slowest = pp_sheet_number(sheet, PP_METRIC_SLOWEST_EXCLUSIVE_TIME, *first);
    double imbalance = pp_sheet_number(sheet, PP_METRIC_SPEEDUP_BALANCED, *first);
    const char *times =
        pp_phrase(inquiry, "the slowest thread takes %s, against %s on average",
                  pp_phrase_time(inquiry, slowest), pp_phrase_time(inquiry, slowest / imbalance));

    finding->title = pp_phrase(inquiry, "the threads have unequal parts of %s%s", name,
                               pp_phrase_gain(inquiry, draft, "balancing it"));
    finding->text = pp_phrase(
        inquiry, "In %s, %s.%s", pp_phrase_loops(inquiry, first, 1), times,
        loops->len > 1 ? pp_phrase(inquiry, " The bound counts %s that are out of balance.",
                                   pp_count(loops->len, "loop").text)
                       : "");
    finding->action = pp_phrase(inquiry, "balance %s across the threads", name);
    finding->place = pp_phrase_loops(inquiry, first, loops->len);
    finding->evidence =
        pp_phrase(inquiry, "in loop %d, %s.", pp_run_loop(inquiry->run, *first)->id, times);
    finding->caveat =
        "The bound supposes that the other threads wait; imbalances may cancel between loops.";
    finding->figure = "balance";
    draft->keys[0] = (PpKeyFigure){ pp_phrase(inquiry, "%s", pp_speedup(imbalance).text),
                                    "slowest thread ÷ average", TRUE };
    draft->keys[1] = pp_key_bound(inquiry, draft, "if the threads had equal parts");
}

void
pp_rule_imbalance(PpInquiry *inquiry)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < breakdown->kept_group_count; i++) {
        const PpGroup *group = &breakdown->groups[i];
        double saved_pct = 0;

        for (guint j = 0; pp_group_may_hold_up_threads(breakdown, group) && j < group->loop_count;
             j++) {
            if (is_imbalanced(breakdown, group->loops[j])) {
                g_array_append_val(loops, group->loops[j]);
                saved_pct += pp_balance_saving(breakdown, group->loops[j]);
            }
        }
        if (loops->len == 0) {
            continue;
        }
        PpDraft draft = pp_draft("imbalance", PP_BASIS_MEASURED, i);

        if (!is_overhead(inquiry, group) && pp_draft_bound(inquiry, &draft, saved_pct)) {
            word_imbalance(inquiry, group, loops, &draft);
            g_array_append_val(inquiry->drafts, draft);
        }
        g_array_set_size(loops, 0);
    }
}

static int
compare_rising(const void *a, const void *b)
{
    return pp_compare_falling(*(const double *)b, *(const double *)a);
}

void
pp_rule_repeats(PpInquiry *inquiry)
{
    const GArray *repeats = inquiry->run->repeats;
    guint count = repeats->len;

    if (count < 2) {
        return;
    }
    g_autofree double *times = g_memdup2(repeats->data, count * sizeof *times);

    qsort(times, count, sizeof *times, compare_rising);

    double median = (times[(count - 1) / 2] + times[count / 2]) / 2;
    double spread_pct = 100 * (times[count - 1] - times[0]) / median;

    if (!isfinite(spread_pct)) {
        return;
    }
    gboolean is_unstable = spread_pct > 5;
    PpDraft draft = pp_draft(is_unstable ? "unstable" : "stable",
                             is_unstable ? PP_BASIS_MEASURED : PP_BASIS_DESCRIPTION, PP_NONE);
    PpNumeral runs = pp_count(MAX(count, inquiry->run->repeat_count), "repeat");
    const char *spread = pp_phrase(inquiry, "%s", pp_rough_percent(spread_pct).text);

    draft.finding.title =
        pp_phrase(inquiry,
                  is_unstable ? "the run time is unstable: %s spread by %s of their median"
                              : "the run time is stable: %s agree within %s",
                  runs.text, spread);
    draft.finding.evidence =
        pp_phrase(inquiry, "The repeats take from %s to %s, with a median of %s.",
                  pp_phrase_time(inquiry, times[0]), pp_phrase_time(inquiry, times[count - 1]),
                  pp_phrase_time(inquiry, median));
    draft.finding.text = pp_phrase(inquiry, "%s A difference smaller than that is not a change.",
                                   draft.finding.evidence);
    draft.keys[0] = (PpKeyFigure){ spread, pp_phrase(inquiry, "spread over %s", runs.text), TRUE };
    if (is_unstable) {
        draft.rank = PP_RANK_DOUBT;
        draft.finding.action = "steady the measurement first";
        draft.finding.place = "pin the threads, fix the clock rate, or run longer";
    }
    g_array_append_val(inquiry->drafts, draft);
}
