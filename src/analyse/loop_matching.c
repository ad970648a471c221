/* Loop ids change from build to build, so loops are matched by their source lines. */
#include "analyse/inlining.h"
#include "base/rich.h"

/* A source loop, founded by its hottest version. Those founded at one site form a list. */
typedef struct {
    const PpSurveyedLoop *founder;
    double *time, *cost, *vectorization_pct;
    guint next;
} Lineup;

typedef struct {
    guint last;
    guint *open; /* per run: the first lineup that may still lack a loop of that run */
} SiteLineups;

/* The hottest lineup founded at the site that has no loop of the run yet, or PP_NONE. */
static guint
first_open(const GArray *lineups, SiteLineups *site, guint run)
{
    if (site->open == NULL) {
        return PP_NONE;
    }
    for (;;) {
        const Lineup *lineup = &g_array_index(lineups, Lineup, site->open[run]);

        if (isnan(lineup->time[run])) {
            return site->open[run];
        }
        if (lineup->next == PP_NONE) {
            return PP_NONE;
        }
        site->open[run] = lineup->next;
    }
}

/* Compilers emit a main and a remainder version of a loop, on nearly the same lines. So among the
 * lineups that overlap enough, heat decides: hot versions pair with hot ones. */
static guint
find_lineup(const PpLoopSurvey *survey, const GArray *lineups, SiteLineups *sites,
            const PpSurveyedLoop *loop)
{
    guint best = PP_NONE;
    double best_score = 0;

    for (guint i = pp_reach_start(loop->site); i < pp_reach_end(survey, loop->site); i++) {
        const PpSurveyedLoop *peer = pp_survey_site(survey, i)->loops;
        guint open = peer->row == loop->row && peer->is_innermost == loop->is_innermost
                         ? first_open(lineups, &sites[i], loop->run)
                         : PP_NONE;

        if (open == PP_NONE) {
            continue;
        }
        const PpSurveyedLoop *founder = g_array_index(lineups, Lineup, open).founder;
        double shared = pp_loop_overlap(loop, founder);
        double score = shared * (pp_or(founder->pct, 0) + 0.01);

        if (shared >= PP_MIN_OVERLAP && score > best_score) {
            best = open;
            best_score = score;
        }
    }
    return best;
}

static guint
found_lineup(const PpMatching *matching, GArray *lineups, SiteLineups *site,
             const PpSurveyedLoop *founder)
{
    guint index = lineups->len;
    Lineup lineup = { .founder = founder,
                      .time = pp_matching_new_cells(matching),
                      .vectorization_pct = pp_matching_new_cells(matching),
                      .next = PP_NONE };

    lineup.cost = matching->by_slowest_thread ? pp_matching_new_cells(matching) : lineup.time;
    g_array_append_val(lineups, lineup);
    if (site->open == NULL) {
        site->open = g_new(guint, matching->run_count);
        for (guint run = 0; run < matching->run_count; run++) {
            site->open[run] = index;
        }
    } else {
        g_array_index(lineups, Lineup, site->last).next = index;
    }
    site->last = index;
    return index;
}

static int
by_heat(gconstpointer left, gconstpointer right)
{
    const PpSurveyedLoop *a = *(const PpSurveyedLoop *const *)left;
    const PpSurveyedLoop *b = *(const PpSurveyedLoop *const *)right;
    int order = b->is_kept - a->is_kept;

    order = order != 0 ? order : pp_compare_falling(a->pct, b->pct);
    return order != 0 ? order : (a > b) - (a < b);
}

static GArray *
line_up(const PpLoopSurvey *survey)
{
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    g_autofree SiteLineups *sites = g_new0(SiteLineups, survey->sites->len);
    GArray *lineups = g_array_new(FALSE, FALSE, sizeof(Lineup));

    for (guint i = 0; i < survey->loops->len; i++) {
        PpSurveyedLoop *loop = &g_array_index(survey->loops, PpSurveyedLoop, i);

        loop->is_kept = pp_matching_row(survey->matching, loop->row)->is_kept;
        if (!isnan(loop->time)) {
            g_ptr_array_add(order, loop);
        }
    }
    g_ptr_array_sort(order, by_heat);
    for (guint i = 0; i < order->len && pp_matching_can_hold(survey->matching, lineups->len); i++) {
        const PpSurveyedLoop *loop = order->pdata[i];
        guint index = find_lineup(survey, lineups, sites, loop);

        if (index == PP_NONE) {
            index = found_lineup(survey->matching, lineups, &sites[loop->site], loop);
        }
        const Lineup *lineup = &g_array_index(lineups, Lineup, index);

        /* The time comes second, as the two may be one array. */
        lineup->cost[loop->run] = loop->cost;
        lineup->time[loop->run] = loop->time;
        lineup->vectorization_pct[loop->run] = loop->vectorization_pct;
    }
    for (guint i = 0; i < survey->sites->len; i++) {
        g_free(sites[i].open);
    }
    return lineups;
}

gboolean
pp_match_loops(PpMatching *matching, PpComparison *comparison)
{
    g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(PpSurveyedLoop));
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(PpLoopSite));
    PpLoopSurvey survey = { matching, loops, sites };

    for (guint run = 0; run < matching->run_count; run++) {
        pp_survey_add_loops(&survey, run);
    }
    pp_survey_find_sites(&survey);
    if (matching->code_may_move) {
        pp_follow_inlining(&survey);
    }
    g_autoptr(GArray) lineups = line_up(&survey);

    if (!pp_matching_can_hold(matching, lineups->len)) {
        return FALSE;
    }
    comparison->loops = pp_arena_new0(matching->arena, PpComparedLoop, lineups->len);
    comparison->loop_count = lineups->len;
    for (guint i = 0; i < lineups->len; i++) {
        const Lineup *lineup = &g_array_index(lineups, Lineup, i);
        g_autofree char *function =
            pp_rich_plain(pp_matching_row(matching, lineup->founder->row)->label);

        comparison->loops[i] = (PpComparedLoop){
            .function = pp_arena_copy(matching->arena, function, -1),
            .lines = lineup->founder->lines,
            .time = lineup->time,
            .cost = lineup->cost,
            .vectorization_pct = lineup->vectorization_pct,
        };
        comparison->kept_loop_count += lineup->founder->is_kept ? 1 : 0;
    }
    return TRUE;
}
