#include "analyse/findings.h"

#include "analyse/rules.h"

#define KEY_FIGURES 4
/* Of one rule: its further findings would only push the other rules' out of sight. */
#define MOST_PER_RULE 3
/* A comparison is about how its runs differ, so it says little of any one. */
#define MOST_IN_COMPARISON 3

/* A rule may look at the drafts of those before it. */
static void (*const rules[])(PpInquiry *inquiry) = {
    pp_rule_idle_threads,     pp_rule_imbalance,
    pp_rule_runtime_overhead, pp_rule_libraries_without_source,
    pp_rule_unlisted,         pp_rule_vectorization,
    pp_rule_scalar_integer,   pp_rule_missing_symbols,
    pp_rule_hottest_groups,   pp_rule_hidden_by_clones,
    pp_rule_missing_lines,    pp_rule_repeats,
};

static int
compare_drafts(gconstpointer a, gconstpointer b)
{
    const PpDraft *left = a;
    const PpDraft *right = b;

    if (left->rank != right->rank) {
        return left->rank < right->rank ? -1 : 1;
    }
    return pp_compare_falling(left->weight, right->weight);
}

static void
rank_drafts(GArray *drafts)
{
    g_array_sort(drafts, compare_drafts);

    PpDraft last = g_array_index(drafts, PpDraft, drafts->len - 1);

    if (last.rank == PP_RANK_SECOND && drafts->len > 1) {
        g_array_remove_index(drafts, drafts->len - 1);
        g_array_insert_val(drafts, 1, last);
    }
}

static void
publish(PpAnalysis *analysis, PpFinding finding)
{
    PpArena *arena = analysis->arena;
    guint same_rule = 0;

    for (guint i = 0; i < analysis->findings->len; i++) {
        same_rule += g_str_equal(pp_analysis_finding(analysis, i)->rule, finding.rule) ? 1 : 0;
    }
    if (same_rule >= MOST_PER_RULE) {
        return;
    }
    if (analysis->run_count > 1) {
        const char *run = pp_say_run(arena, pp_profile_run(analysis->profile, analysis->main_run));

        finding.title = pp_arena_printf(arena, "in %s, %s", run, finding.title);
        finding.place = finding.place != NULL
                            ? pp_arena_printf(arena, "in %s: %s", run, finding.place)
                            : pp_arena_printf(arena, "in %s", run);
    }
    finding.run = analysis->main_run;
    pp_analysis_add_finding(analysis, finding);
}

/* One number under two labels would say nothing new. */
static void
add_key_figure(PpAnalysis *analysis, PpKeyFigure figure)
{
    GArray *figures = analysis->key_figures;
    gboolean is_new = figure.value != NULL;

    for (guint i = 0; is_new && i < figures->len; i++) {
        is_new = !g_str_equal(g_array_index(figures, PpKeyFigure, i).value, figure.value);
    }
    if (is_new && figures->len < KEY_FIGURES) {
        g_array_append_val(figures, figure);
    }
}

static PpKeyFigure
key_total(const PpInquiry *inquiry)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    const char *time = pp_phrase_time(inquiry, breakdown->wall_time);

    if (isnan(breakdown->wall_time)) {
        return (PpKeyFigure){ 0 };
    }
    if (!breakdown->wall_time_is_estimated) {
        return (PpKeyFigure){ time, "run time", FALSE };
    }
    if (breakdown->profiled_time_is_estimated) {
        return (PpKeyFigure){ pp_phrase(inquiry, "≈" PP_NBSP "%s", time),
                              "profiled time, estimated", FALSE };
    }
    if (inquiry->run->unit != NULL) {
        return (PpKeyFigure){ pp_say_large_number(inquiry->arena, breakdown->wall_time),
                              pp_phrase(inquiry, "%s in all", inquiry->run->unit), FALSE };
    }
    if (pp_breakdown_is_all_loops(breakdown)) {
        return (PpKeyFigure){ time, "in all loops", FALSE };
    }
    return (PpKeyFigure){ time,
                          breakdown->profiled_time_is_sum ? "in all listed rows" : "profiled time",
                          FALSE };
}

static PpKeyFigure
key_percent(const PpInquiry *inquiry, double pct, const char *label)
{
    return (PpKeyFigure){ pct > 0 ? pp_phrase(inquiry, "%s", pp_percent(pct).text) : NULL, label,
                          FALSE };
}

static PpKeyFigure
key_count(const PpInquiry *inquiry, guint count, const char *noun)
{
    return (PpKeyFigure){ count > 0 ? pp_phrase(inquiry, "%s", pp_fixed(count, 0).text) : NULL,
                          pp_phrase(inquiry, "%s%s", noun, count == 1 ? "" : "s"), FALSE };
}

/* How few functions hold four fifths of the time. */
static PpKeyFigure
key_concentration(const PpInquiry *inquiry)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    double pct = 0;
    guint count = 0;

    while (count < breakdown->kept_group_count && pct < 80) {
        pct += pp_or(breakdown->groups[count++].pct, 0);
    }
    if (pct < 80 || pct > 99 || count < 2 || pp_inquiry_find(inquiry, "no-symbols") != NULL) {
        return (PpKeyFigure){ 0 };
    }
    return key_percent(
        inquiry, pct, pp_phrase(inquiry, "in the %s hottest functions", pp_say_number(count).text));
}

static void
add_key_figures(PpAnalysis *analysis, const PpInquiry *inquiry)
{
    const PpBreakdown *breakdown = inquiry->breakdown;
    const PpDraft *first = &g_array_index(inquiry->drafts, PpDraft, 0);
    const PpKeyFigure figures[] = {
        key_total(inquiry),
        first->keys[0],
        first->keys[1],
        key_percent(
            inquiry,
            breakdown->unlisted_pct >= 5 && breakdown->listed_pct > 0 ? breakdown->unlisted_pct : 0,
            pp_phrase(inquiry, "of %s is not in the table", inquiry->whole)),
        key_percent(inquiry, breakdown->innermost_pct, "in innermost loops"),
        key_count(inquiry, breakdown->team_threads, "thread"),
        key_concentration(inquiry),
        key_count(inquiry, inquiry->run->loops->len, "listed loop"),
        key_count(inquiry, breakdown->group_count,
                  pp_inquiry_find(inquiry, "no-symbols") != NULL ? "listed row"
                                                                 : "listed function"),
    };

    for (gsize i = 0; i < G_N_ELEMENTS(figures); i++) {
        add_key_figure(analysis, figures[i]);
    }
}

void
pp_explain_run(PpAnalysis *analysis)
{
    const PpBreakdown *breakdown = analysis->breakdowns[analysis->main_run];
    g_autoptr(GArray) drafts = g_array_new(FALSE, FALSE, sizeof(PpDraft));
    PpInquiry inquiry = {
        .breakdown = breakdown,
        .run = breakdown->run,
        .arena = analysis->arena,
        .whole = pp_say_whole(analysis->arena, breakdown),
        .drafts = drafts,
    };

    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
        rules[i](&inquiry);
    }
    rank_drafts(drafts);
    for (guint i = 0; i < drafts->len && (analysis->run_count == 1 || i < MOST_IN_COMPARISON);
         i++) {
        publish(analysis, g_array_index(drafts, PpDraft, i).finding);
    }
    if (analysis->key_figures->len == 0) {
        add_key_figures(analysis, &inquiry);
    }
}
