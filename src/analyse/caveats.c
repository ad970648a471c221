#include "analyse/caveats.h"

#include <string.h>

#include "analyse/nest.h"
#include "analyse/projection.h"
#include "analyse/wording.h"

#define MOST_NOTES 8

#define add(analysis, ...)                                                                         \
    g_ptr_array_add((analysis)->caveats, (gpointer)pp_arena_printf((analysis)->arena, __VA_ARGS__))

/* " of `gcc`" in a comparison. */
static const char *
of_run(const PpAnalysis *analysis, const PpBreakdown *breakdown)
{
    if (analysis->run_count == 1) {
        return "";
    }
    return pp_arena_printf(analysis->arena, " of %s", pp_say_run(analysis->arena, breakdown->run));
}

static void
warn_of_filter(PpAnalysis *analysis, const PpBreakdown *breakdown)
{
    guint left_out = breakdown->group_count - breakdown->kept_group_count;
    double pct = 0;

    for (guint i = breakdown->kept_group_count; i < breakdown->group_count; i++) {
        pct += pp_or(breakdown->groups[i].pct, 0);
    }
    if (left_out > 0) {
        add(analysis,
            PP_CAVEAT("This is a selection.",
                      " It leaves out %s%s, with %s of %s; shares are still of the whole run."),
            pp_count(left_out, "function").text, of_run(analysis, breakdown), pp_percent(pct).text,
            pp_say_whole(analysis->arena, breakdown));
    }
}

static void
warn_of_skipped_lines(PpAnalysis *analysis, G_GNUC_UNUSED const PpBreakdown *breakdown)
{
    const GPtrArray *inputs = analysis->profile->inputs;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    gsize count = 0;

    for (guint i = 0; i < inputs->len; i++) {
        const PpInput *input = inputs->pdata[i];

        count += input->skipped_lines;
        if (input->skipped_lines > 0) {
            g_ptr_array_add(names, (gpointer)pp_say_name(analysis->arena, input->name));
        }
    }
    if (count > 0) {
        add(analysis, PP_CAVEAT("%s skipped", " in %s, and %s not counted."),
            pp_arena_printf(analysis->arena, "%s %s", pp_count(count, "line").text,
                            count == 1 ? "was" : "were"),
            pp_say_list(analysis->arena, (const char *const *)names->pdata, names->len, 3),
            count == 1 ? "is" : "are");
    }
}

static void
warn_of_bounds(PpAnalysis *analysis, G_GNUC_UNUSED const PpBreakdown *breakdown)
{
    guint bounds = 0;
    guint estimates = 0;

    for (guint i = 0; i < analysis->findings->len; i++) {
        const PpFinding *finding = pp_analysis_finding(analysis, i);

        bounds += isnan(finding->speedup) ? 0 : 1;
        estimates += !isnan(finding->speedup) && finding->basis == PP_BASIS_STATIC_ESTIMATE;
    }
    if (bounds > 1) {
        add(analysis, PP_CAVEAT("The gains are upper bounds", " and neither add nor multiply."));
    }
    if (g_str_equal(pp_analysis_finding(analysis, 0)->rule, "idle-threads")) {
        add(analysis, PP_CAVEAT("Do the other threads wait?",
                                " The first gain supposes so, and shrinks in a longer run if the "
                                "work is done only at start-up."));
    }
    if (estimates > 0) {
        add(analysis, PP_CAVEAT("Static estimates are optimistic:",
                                " they suppose data in the L1 cache and no dependences."));
    }
}

static void
warn_of_sampling(PpAnalysis *analysis, const PpBreakdown *breakdown)
{
    PpArena *arena = analysis->arena;
    const PpRun *run = breakdown->run;
    const char *of = of_run(analysis, breakdown);

    if ((pp_run_is_from_one_view(run) ||
         (g_strcmp0(run->clock, "gprof") == 0 && run->unit == NULL)) &&
        breakdown->profiled_time > 0 && breakdown->profiled_time < 1) {
        add(analysis,
            PP_CAVEAT("The profile%s is short:",
                      " %s holds few samples, so small shares are rough."),
            of, pp_say_time(arena, run, breakdown->profiled_time));
    }
    if (pp_breakdown_is_partly_sampled(breakdown)) {
        add(analysis,
            PP_CAVEAT(
                "Samples cover only %s",
                " of the %s run%s. Shares are of the sampled time, and speedups of the whole run."),
            pp_say_time(arena, run, breakdown->profiled_time),
            pp_say_time(arena, run, breakdown->wall_time), of);
    }
}

static void
warn_of_thread_times(PpAnalysis *analysis, const PpBreakdown *breakdown)
{
    const char *of = of_run(analysis, breakdown);

    if (pp_thread_times_are_in_doubt(breakdown)) {
        add(analysis,
            PP_CAVEAT("Thread times and coverage%s disagree:",
                      " they imply %s threads, but most loops ran on %s. Gains from threads are "
                      "given as a range."),
            of, pp_fixed(breakdown->implied_threads, 1).text,
            pp_fixed(breakdown->team_threads, 0).text);
    } else if (!breakdown->thread_times_agree) {
        add(analysis,
            PP_CAVEAT("Only %s of the %s threads%s are busy on average.",
                      " Coverage is a share of busy time, so it overstates the seconds of parallel "
                      "code."),
            pp_fixed(breakdown->implied_threads, 1).text, pp_fixed(breakdown->team_threads, 0).text,
            of);
    }
}

static void
warn_of_total(PpAnalysis *analysis, const PpBreakdown *breakdown)
{
    if (analysis->run_count > 1) {
        return;
    }
    if (isnan(breakdown->profiled_time) && breakdown->listed_pct > 0 &&
        isnan(breakdown->listed_time)) {
        add(analysis, PP_CAVEAT("The input has only percentages,", " so no time is given."));
    } else if (breakdown->profiled_time_is_estimated && breakdown->wall_time_is_estimated &&
               !isnan(breakdown->profiled_time)) {
        add(analysis, PP_CAVEAT("The run time is inferred",
                                " as time ÷ coverage; the input does not state it."));
    } else if (breakdown->profiled_time_is_sum && breakdown->profiled_time > 0 &&
               breakdown->run->unit == NULL) {
        add(analysis, PP_CAVEAT("Shares are of the listed rows' sum:",
                                " the input does not state the whole run's time."));
    }
}

static void
warn_of_folded_tree(PpAnalysis *analysis, const PpBreakdown *breakdown)
{
    guint count = breakdown->run->listing == PP_LISTING_TREE
                      ? pp_breakdown_nest(breakdown)->collapsed_functions
                      : 0;

    if (count > 0) {
        add(analysis,
            PP_CAVEAT(
                "The tree%s may have been copied folded:",
                " in %s, a loop is not followed by its children, so no nesting there is certain."),
            of_run(analysis, breakdown), pp_count(count, "function").text);
    }
}

/* The length of its first clause or, if that is long, of its first words. */
static int
opening_length(const char *sentence)
{
    enum {
        LONGEST_CLAUSE = 56,
        WORDS = 4
    };
    int words_end = 0;
    int words = 0;

    for (int i = 1; sentence[i - 1] != '\0' && i <= LONGEST_CLAUSE; i++) {
        if (sentence[i] != ' ' && sentence[i] != '\0') {
            continue;
        }
        if (strchr(",:;.", sentence[i - 1]) != NULL) {
            return i;
        }
        words_end = ++words <= WORDS ? i : words_end;
    }
    return words_end;
}

/* " (`a.txt` and `b.txt`)", unless all inputs have the note. */
static const char *
inputs_with_note(const PpAnalysis *analysis, const char *note)
{
    const GPtrArray *inputs = analysis->profile->inputs;
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < inputs->len; i++) {
        const PpInput *input = inputs->pdata[i];

        if (g_ptr_array_find_with_equal_func(input->notes, note, g_str_equal, NULL)) {
            g_ptr_array_add(names, (gpointer)pp_say_name(analysis->arena, input->name));
        }
    }
    if (names->len == inputs->len) {
        return "";
    }
    return pp_arena_printf(
        analysis->arena, " (In %s.)",
        pp_say_list(analysis->arena, (const char *const *)names->pdata, names->len, 2));
}

static void
add_reading_notes(PpAnalysis *analysis, G_GNUC_UNUSED const PpBreakdown *breakdown)
{
    const GPtrArray *inputs = analysis->profile->inputs;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < inputs->len; i++) {
        const GPtrArray *notes = pp_profile_input(analysis->profile, i)->notes;

        for (guint j = 0; j < notes->len; j++) {
            const char *note = notes->pdata[j];
            int strong = opening_length(note);

            if (g_hash_table_add(seen, (gpointer)note) && g_hash_table_size(seen) <= MOST_NOTES) {
                add(analysis, PP_CAVEAT("%.*s", "%s%s"), strong, note, note + strong,
                    inputs_with_note(analysis, note));
            }
        }
    }
    if (g_hash_table_size(seen) > MOST_NOTES) {
        add(analysis, PP_CAVEAT("The JSON output has %s", " on how the inputs were read."),
            pp_count(g_hash_table_size(seen) - MOST_NOTES, "more note").text);
    }
}

/* Only for names hot enough to be in sight. */
static void
warn_of_doubtful_names(PpAnalysis *analysis, const PpBreakdown *breakdown)
{
    enum {
        IN_SIGHT = 20
    };
    g_autoptr(GPtrArray) modules = g_ptr_array_new();

    for (guint i = 0; i < MIN(breakdown->kept_group_count, IN_SIGHT); i++) {
        const PpGroup *group = &breakdown->groups[i];
        const char *module = group->name_is_doubtful && group->pct >= 0.5
                                 ? pp_say_module(analysis->arena, group->module)
                                 : NULL;

        if (module != NULL &&
            !g_ptr_array_find_with_equal_func(modules, module, g_str_equal, NULL)) {
            g_ptr_array_add(modules, (gpointer)module);
        }
    }
    if (modules->len > 0) {
        add(analysis,
            PP_CAVEAT(
                "A name marked †",
                " may be only the nearest exported symbol: the profile has no source for %s."),
            pp_say_list(analysis->arena, (const char *const *)modules->pdata, modules->len, 3));
    }
}

static void
count_redacted_paths(PpAnalysis *analysis, G_GNUC_UNUSED const PpBreakdown *breakdown)
{
    gsize count = 0;

    for (guint i = 0; i < analysis->profile->inputs->len; i++) {
        count += pp_profile_input(analysis->profile, i)->redacted_paths;
    }
    if (count > 0) {
        add(analysis, PP_CAVEAT("%s %s removed", " for privacy."), pp_count(count, "path").text,
            count == 1 ? "was" : "were");
    }
}

void
pp_add_caveats(PpAnalysis *analysis)
{
    static void (*const warnings[])(PpAnalysis *, const PpBreakdown *) = {
        warn_of_filter,         warn_of_skipped_lines, warn_of_bounds,      warn_of_sampling,
        warn_of_thread_times,   warn_of_total,         warn_of_folded_tree, add_reading_notes,
        warn_of_doubtful_names, count_redacted_paths,
    };

    for (gsize i = 0; i < G_N_ELEMENTS(warnings); i++) {
        warnings[i](analysis, analysis->breakdowns[analysis->main_run]);
    }
}
