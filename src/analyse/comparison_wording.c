#include "analyse/comparison_wording.h"

#include "analyse/labels.h"

const char *
pp_tell_run(const PpNarrator *narrator, guint run)
{
    return pp_say_run(narrator->arena, pp_profile_run(narrator->profile, run));
}

const char *
pp_tell_time(const PpNarrator *narrator, double time)
{
    return pp_say_time(narrator->arena, pp_profile_run(narrator->profile, 0), time);
}

const char *
pp_tell_list(const PpNarrator *narrator, const GPtrArray *phrases, guint most)
{
    return pp_say_list(narrator->arena, (const char *const *)phrases->pdata, phrases->len, most);
}

const char *
pp_tell_row(const PpNarrator *narrator, const PpComparedRow *row)
{
    if (row->kind == PP_COMPARED_NOT_SAMPLED) {
        return narrator->comparison->totals_are_stated ? "unsampled time" : "unlisted time";
    }
    if (row->name_is_doubtful) {
        return pp_tell(narrator, "code near %s in %s", row->label,
                       pp_say_module(narrator->arena, row->module));
    }
    if (row->is_unnamed) {
        return row->module[0] != '\0' ? pp_tell(narrator, "unnamed code in %s",
                                                pp_say_module(narrator->arena, row->module))
                                      : "unnamed code";
    }
    return g_str_has_suffix(row->label, " runtime") ? pp_tell(narrator, "the %s", row->label)
                                                    : row->label;
}

const char *
pp_tell_row_cost(const PpNarrator *narrator, const PpComparedRow *row, guint slower, guint faster)
{
    const char *slow =
        pp_tell(narrator, "%s %s in %s",
                row->cost != row->time ? "On its slowest thread it takes" : "It takes",
                pp_tell_time(narrator, row->cost[slower]), pp_tell_run(narrator, slower));

    return isnan(row->cost[faster])
               ? pp_tell(narrator, "%s, and is not in the profile of %s.", slow,
                         pp_tell_run(narrator, faster))
               : pp_tell(narrator, "%s against %s in %s.", slow,
                         pp_tell_time(narrator, row->cost[faster]), pp_tell_run(narrator, faster));
}

const char *
pp_worker_noun(const PpNarrator *narrator)
{
    for (guint run = 0; run < narrator->comparison->run_count; run++) {
        const PpRun *source = pp_profile_run(narrator->profile, run);

        if (source->processes != narrator->comparison->threads[run] &&
            (source->processes > 0 ||
             g_strcmp0(pp_label_workers(source->label).noun, "rank") != 0)) {
            return "thread";
        }
    }
    return "rank";
}

const char *
pp_tell_threads(const PpNarrator *narrator, guint run)
{
    return pp_tell(narrator, "%s",
                   pp_count(narrator->comparison->threads[run], pp_worker_noun(narrator)).text);
}

const char *
pp_tell_change(const PpNarrator *narrator, double from_time, double to_time)
{
    double factor = MAX(from_time, to_time) / MIN(from_time, to_time);
    gboolean is_time = pp_run_counts_time(pp_profile_run(narrator->profile, 0));
    const char *worse = is_time ? "slower" : "higher";
    const char *better = is_time ? "faster" : "lower";
    const char *direction = to_time > from_time ? worse : better;

    if (!(factor > 1.00005)) {
        return is_time ? "just as fast" : "just as high";
    }
    if (isinf(factor)) {
        return direction;
    }
    /* "30% faster" can be read in two ways, so a gain soon becomes a factor. */
    gboolean is_small = factor < (to_time > from_time ? 2 : 1.1);

    return pp_tell(narrator, "%s %s",
                   is_small ? pp_rough_percent(100 * (factor - 1)).text : pp_speedup(factor).text,
                   direction);
}

const char *
pp_tell_gap(const PpNarrator *narrator, guint subject, guint other)
{
    const PpComparison *comparison = narrator->comparison;
    const double *totals = comparison->totals;
    guint slower = totals[subject] > totals[other] ? subject : other;
    guint faster = slower == subject ? other : subject;
    guint index = pp_explaining_row(comparison, slower, faster);
    const char *claim = pp_tell(narrator, "%s is %s than %s",
                                pp_say_capitalized(narrator->arena, pp_tell_run(narrator, subject)),
                                pp_tell_change(narrator, totals[other], totals[subject]),
                                pp_tell_run(narrator, other));

    if (index == PP_NONE) {
        return claim;
    }
    const PpComparedRow *row = &comparison->rows[index];
    const char *cause = pp_tell_row(narrator, row);
    double loss = pp_row_loss(row, faster, slower);
    double share = 100 * loss / (totals[slower] - totals[faster]);

    if (isnan(row->time[faster])) {
        /* It may only be inlined or renamed, and a title has no room for that doubt. */
        return row->kind != PP_COMPARED_RUNTIME_FAMILY
                   ? claim
                   : pp_tell(narrator, "%s%s spends %s of its time in %s", claim,
                             slower == other ? ", which" : " and",
                             pp_rough_percent(100 * row->time[slower] / totals[slower]).text,
                             cause);
    }
    if (row->cost != row->time) {
        return pp_tell(narrator, "%s%s slowest thread spends %s more in %s", claim,
                       slower == other ? ", whose" : ": its", pp_tell_time(narrator, loss), cause);
    }
    return share > 99.5 ? pp_tell(narrator, "%s; %s accounts for the whole gap", claim, cause)
                        : pp_tell(narrator, "%s; %s accounts for %s of the gap", claim, cause,
                                  pp_rough_percent(share).text);
}

const char *
pp_tell_unlike_setups(const PpNarrator *narrator, guint a, guint b)
{
    const guint *threads = narrator->comparison->threads;
    const char *first = pp_profile_run(narrator->profile, a)->facts[PP_FACT_MACHINE];
    const char *second = pp_profile_run(narrator->profile, b)->facts[PP_FACT_MACHINE];
    gboolean machines_differ = first != NULL && second != NULL && first != second;

    if (threads[a] == 0 || threads[b] == 0 || threads[a] == threads[b]) {
        return machines_differ ? " They ran on different machines." : "";
    }
    return pp_tell(narrator, " They ran on %s and %s%s.", pp_fixed(threads[a], 0).text,
                   pp_tell_threads(narrator, b), machines_differ ? " of different machines" : "");
}

PpFinding
pp_run_finding(const char *rule, guint run, const char *figure)
{
    PpFinding finding = pp_finding_new(rule, PP_BASIS_MEASURED);

    finding.run = run;
    finding.figure = figure;
    return finding;
}

void
pp_bound_by_loss(const PpNarrator *narrator, PpFinding *finding, double loss)
{
    double total = narrator->comparison->totals[finding->run];

    finding->saved_time = loss;
    if (pp_run_counts_time(pp_profile_run(narrator->profile, 0))) {
        finding->speedup = pp_speedup_between(total, total - loss);
    }
}

void
pp_add_key_figure(PpAnalysis *analysis, const char *value, const char *label, gboolean is_finding)
{
    PpKeyFigure figure = { pp_arena_copy(analysis->arena, value, -1), label, is_finding };

    g_array_append_val(analysis->key_figures, figure);
}
