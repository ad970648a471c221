#include "analyse/comparison_wording.h"

const char *
pp_tell_run(const PpNarrator *narrator, guint run)
{
    return pp_say_name(narrator->arena, pp_profile_run(narrator->profile, run)->label);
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
                       pp_say_name(narrator->arena, row->module));
    }
    if (row->is_unnamed) {
        return row->module[0] != '\0' ? pp_tell(narrator, "unnamed code in %s",
                                                pp_say_name(narrator->arena, row->module))
                                      : "unnamed code";
    }
    return g_str_has_suffix(row->label, " runtime") ? pp_tell(narrator, "the %s", row->label)
                                                    : row->label;
}

const char *
pp_tell_subject(const PpNarrator *narrator, const PpComparedRow *row)
{
    const char *phrase = pp_tell_row(narrator, row);

    return pp_tell(narrator, "%c%s", g_ascii_toupper(phrase[0]), phrase + 1);
}

const char *
pp_worker_noun(const PpNarrator *narrator)
{
    for (guint run = 0; run < narrator->comparison->run_count; run++) {
        if (pp_profile_run(narrator->profile, run)->processes !=
            narrator->comparison->threads[run]) {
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
    const char *direction = to_time > from_time ? "slower" : "faster";

    if (!(factor > 1.00005)) {
        return "just as fast";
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
    const char *claim = pp_tell(narrator, "%s is %s than %s", pp_tell_run(narrator, subject),
                                pp_tell_change(narrator, totals[other], totals[subject]),
                                pp_tell_run(narrator, other));

    if (index == PP_NONE) {
        return claim;
    }
    const PpComparedRow *row = &comparison->rows[index];
    const char *cause = pp_tell_row(narrator, row);
    double share = 100 * pp_row_growth(row, faster, slower) / (totals[slower] - totals[faster]);

    if (isnan(row->time[faster])) {
        /* It may only be inlined or renamed, and a title has no room for that doubt. */
        return row->kind != PP_COMPARED_RUNTIME_FAMILY
                   ? claim
                   : pp_tell(narrator, "%s%s spends %s of its time in %s", claim,
                             slower == other ? ", which" : " and",
                             pp_rough_percent(100 * row->time[slower] / totals[slower]).text,
                             cause);
    }
    return share > 99.5 ? pp_tell(narrator, "%s; %s accounts for the whole gap", claim, cause)
                        : pp_tell(narrator, "%s; %s accounts for %s of the gap", claim, cause,
                                  pp_rough_percent(share).text);
}

PpFinding
pp_run_finding(const char *rule, guint run, const char *figure)
{
    return (PpFinding){
        .rule = rule,
        .basis = PP_BASIS_MEASURED,
        .saved_time = NAN,
        .speedup = NAN,
        .lower_speedup = NAN,
        .run = run,
        .group = PP_NONE,
        .figure = figure,
    };
}

void
pp_add_key_figure(PpAnalysis *analysis, const char *value, const char *label, gboolean is_finding)
{
    PpKeyFigure figure = { pp_arena_copy(analysis->arena, value, -1), label, is_finding };

    g_array_append_val(analysis->key_figures, figure);
}
