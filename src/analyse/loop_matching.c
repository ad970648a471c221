/* Loop ids change from build to build, so loops are matched by their source lines. */
#include "analyse/matching.h"

#include <string.h>

#include "analyse/nest.h"
#include "base/rich.h"

/* Loops that match start near each other, so only this many neighbours each way are tried. */
#define REACH 48U
#define MIN_OVERLAP 0.5
/* In place of a row: several have loops on those lines. */
#define SHARED (PP_NONE - 1)

typedef struct {
    PpLines lines;
    const PpLines *regions; /* NULL if the input lists none */
    guint region_count;
    guint run, row;
    guint site;
    gboolean is_vague;     /* it has regions that the input does not list */
    gboolean is_innermost; /* Single loops too */
    gboolean is_kept;
    double pct, time, cost, vectorization_pct;
} Loop;

/* The loops of one row on the same lines, which are consecutive. */
typedef struct {
    const Loop *loops;
    guint loop_count;
} Site;

typedef struct {
    PpMatching *matching;
    GArray *loops; /* Loop, in the order of their lines */
    GArray *sites; /* Site */
} Survey;

static int
compare_numbers(guint a, guint b)
{
    return (a > b) - (a < b);
}

static int
compare_files(const Loop *a, const Loop *b)
{
    return a->lines.file == b->lines.file ? 0 : strcmp(a->lines.file, b->lines.file);
}

static int
compare_places(const Loop *a, const Loop *b)
{
    int order = compare_files(a, b);

    order = order != 0 ? order : compare_numbers(a->lines.first_line, b->lines.first_line);
    order = order != 0 ? order : compare_numbers(a->lines.last_line, b->lines.last_line);
    order = order != 0 ? order : compare_numbers(a->row, b->row);
    return order != 0 ? order : a->is_innermost - b->is_innermost;
}

/* Nothing here depends on the order of the runs. */
static int
by_place(gconstpointer left, gconstpointer right)
{
    const Loop *a = left;
    const Loop *b = right;
    int order = compare_places(a, b);

    order = order != 0 ? order : pp_compare_falling(a->pct, b->pct);
    order = order != 0 ? order : pp_compare_falling(a->time, b->time);
    return order != 0 ? order : pp_compare_falling(a->vectorization_pct, b->vectorization_pct);
}

static int
by_heat(gconstpointer left, gconstpointer right)
{
    const Loop *a = *(const Loop *const *)left;
    const Loop *b = *(const Loop *const *)right;
    int order = b->is_kept - a->is_kept;

    order = order != 0 ? order : pp_compare_falling(a->pct, b->pct);
    return order != 0 ? order : (a > b) - (a < b);
}

static double
shared_lines(const PpLines *a, guint a_count, const PpLines *b, guint b_count)
{
    double count = 0;

    for (guint i = 0; i < a_count; i++) {
        for (guint j = 0; j < b_count; j++) {
            double first = MAX(a[i].first_line, b[j].first_line);
            double last = MIN(a[i].last_line, b[j].last_line);

            count += a[i].file == b[j].file ? MAX(last - first + 1, 0) : 0;
        }
    }
    return count;
}

/* The lines that both have, as a fraction of the lines that either has. */
static double
overlap(const Loop *a, const Loop *b)
{
    /* A list of regions and a mere outer range are not alike: compare the outer ranges. */
    gboolean are_ranges = a->is_vague || b->is_vague;
    gboolean a_lists = !are_ranges && a->regions != NULL;
    gboolean b_lists = !are_ranges && b->regions != NULL;
    const PpLines *x = a_lists ? a->regions : &a->lines;
    const PpLines *y = b_lists ? b->regions : &b->lines;
    guint x_count = a_lists ? a->region_count : 1;
    guint y_count = b_lists ? b->region_count : 1;
    double both = shared_lines(x, x_count, y, y_count);

    if (both == 0) {
        return 0;
    }
    return both /
           (shared_lines(x, x_count, x, x_count) + shared_lines(y, y_count, y, y_count) - both);
}

static void
add_loops(Survey *survey, guint run_index)
{
    const PpBreakdown *breakdown = survey->matching->breakdowns[run_index];
    const PpRun *run = breakdown->run;

    for (guint i = 0; i < run->loops->len; i++) {
        const PpLoop *loop = pp_run_loop(run, i);

        if (loop->lines.file == NULL || loop->lines.first_line == 0) {
            continue;
        }
        const GArray *regions = run->loop_regions != NULL
                                    ? g_hash_table_lookup(run->loop_regions, GUINT_TO_POINTER(i))
                                    : NULL;
        guint8 level = loop->level != PP_LEVEL_UNKNOWN
                           ? loop->level
                           : pp_breakdown_nest(breakdown)->nodes[i].level;
        Loop entry = {
            .lines = loop->lines,
            .regions = regions != NULL ? &g_array_index(regions, PpLines, 0) : NULL,
            .region_count = regions != NULL ? MIN(regions->len, REACH) : 0,
            .run = run_index,
            .row = survey->matching->row_of_group[run_index][pp_loop_group(breakdown, i)],
            .is_vague = loop->has_more_regions && regions == NULL,
            .is_innermost = level != PP_LEVEL_OUTERMOST && level != PP_LEVEL_IN_BETWEEN,
            .pct = breakdown->loops[i].pct,
            .time = breakdown->loops[i].time,
            .cost = pp_or(pp_sheet_number(&run->loop_values, PP_METRIC_SLOWEST_EXCLUSIVE_TIME, i),
                          breakdown->loops[i].time),
            .vectorization_pct = pp_sheet_number(&run->loop_values, PP_METRIC_VECTORIZATION_PCT, i),
        };

        entry.lines.last_line = MAX(entry.lines.first_line, entry.lines.last_line);
        g_array_append_val(survey->loops, entry);
    }
}

static void
find_sites(Survey *survey)
{
    g_array_sort(survey->loops, by_place);
    g_array_set_size(survey->sites, 0);
    for (guint i = 0; i < survey->loops->len; i++) {
        Loop *loop = &g_array_index(survey->loops, Loop, i);

        if (i == 0 || compare_places(loop - 1, loop) != 0) {
            g_array_append_val(survey->sites, ((Site){ .loops = loop }));
        }
        loop->site = survey->sites->len - 1;
        g_array_index(survey->sites, Site, loop->site).loop_count++;
    }
}

static const Site *
site_at(const Survey *survey, guint index)
{
    return &g_array_index(survey->sites, Site, index);
}

static guint
reach_start(guint site)
{
    return site - MIN(site, REACH);
}

static guint
reach_end(const Survey *survey, guint site)
{
    return MIN(site + REACH + 1, survey->sites->len);
}

/* Per row, how many lines its loops span, over all files. A caller spans what it inlines. */
static double *
measure_extents(const Survey *survey)
{
    guint row_count = survey->matching->rows->len;
    double *extents = g_new0(double, row_count);
    g_autofree PpLines *ends = g_new0(PpLines, row_count);

    for (guint i = 0; i < survey->sites->len; i++) {
        const Loop *loop = site_at(survey, i)->loops;
        PpLines *end = &ends[loop->row];

        if (end->file != loop->lines.file) {
            *end = (PpLines){ loop->lines.file, 0, loop->lines.first_line - 1 };
        }
        if (loop->lines.last_line > end->last_line) {
            extents[loop->row] += loop->lines.last_line - end->last_line;
            end->last_line = loop->lines.last_line;
        }
    }
    return extents;
}

/* Finds, per run, the one row with a loop on the site's lines. FALSE if no other row has one. */
static gboolean
find_owners(const Survey *survey, guint index, guint *owners)
{
    const Loop *own = site_at(survey, index)->loops;
    const Site *matches[2 * REACH + 1];
    guint match_count = 0;
    gboolean has_other = FALSE;

    for (guint i = reach_start(index); i < reach_end(survey, index); i++) {
        const Site *site = site_at(survey, i);

        if (!site->loops->is_vague && overlap(own, site->loops) >= MIN_OVERLAP) {
            matches[match_count++] = site;
            has_other |= site->loops->row != own->row;
        }
    }
    for (guint run = 0; has_other && run < survey->matching->run_count; run++) {
        owners[run] = PP_NONE;
    }
    for (guint i = 0; has_other && i < match_count; i++) {
        for (const Loop *loop = matches[i]->loops;
             loop < matches[i]->loops + matches[i]->loop_count; loop++) {
            guint *owner = &owners[loop->run];

            *owner = *owner == PP_NONE || *owner == loop->row ? loop->row : SHARED;
        }
    }
    return has_other;
}

static gboolean
is_narrower(const double *extents, guint a, guint b)
{
    return extents[a] != extents[b] ? extents[a] < extents[b] : a < b;
}

/* The function that the loop was written in: one that its run lacks, and that alone has these lines
 * in another run. Where each run lacks the other's function, the narrower one is the callee. */
static guint
find_home(const PpMatching *matching, const Loop *loop, const guint *owners, const double *extents)
{
    const PpComparedRow *host = pp_matching_row(matching, loop->row);
    guint home = PP_NONE;

    for (guint run = 0; run < matching->run_count; run++) {
        guint owner = owners[run];

        if (owner < SHARED && isnan(pp_matching_row(matching, owner)->time[loop->run]) &&
            (!isnan(host->time[run]) || is_narrower(extents, owner, loop->row)) &&
            (home == PP_NONE || is_narrower(extents, owner, home))) {
            home = owner;
        }
    }
    return home;
}

/* Returns whether there was any time to move. */
static gboolean
move_time(const double *from, const double *to, guint run, double wanted)
{
    /* Rounding can make loops add up to more than their function. */
    double time = MIN(wanted, from[run]);

    if (!(wanted > 0 && time > 0)) {
        return FALSE;
    }
    double left = from[run] - time;

    ((double *)from)[run] = left > time * PP_EPSILON ? left : 0;
    ((double *)to)[run] = pp_sum(to[run], time);
    return TRUE;
}

static void
move_loop(const PpMatching *matching, Loop *loop, guint home)
{
    const PpComparedRow *from = pp_matching_row(matching, loop->row);
    PpComparedRow *to = pp_matching_row(matching, home);

    loop->row = home;
    if (!move_time(from->time, to->time, loop->run, loop->time)) {
        return;
    }
    to->follows_lines = TRUE;
    if (from->cost != from->time && to->cost != to->time) {
        move_time(from->cost, to->cost, loop->run, loop->cost);
        ((double *)to->cost)[loop->run] = pp_or(to->cost[loop->run], 0);
    }
}

static void
follow_inlining(Survey *survey)
{
    const PpMatching *matching = survey->matching;
    g_autofree double *extents = measure_extents(survey);
    g_autofree guint *owners = g_new(guint, matching->run_count);
    g_autofree guint *homes = g_new(guint, survey->loops->len);
    gboolean has_other = FALSE;
    gboolean has_moved = FALSE;

    for (guint i = 0; i < survey->loops->len; i++) {
        const Loop *loop = &g_array_index(survey->loops, Loop, i);

        if (loop == site_at(survey, loop->site)->loops) {
            has_other = find_owners(survey, loop->site, owners);
        }
        homes[i] =
            has_other && !loop->is_vague ? find_home(matching, loop, owners, extents) : PP_NONE;
    }
    for (guint i = 0; i < survey->loops->len; i++) {
        if (homes[i] != PP_NONE) {
            move_loop(matching, &g_array_index(survey->loops, Loop, i), homes[i]);
            has_moved = TRUE;
        }
    }
    if (has_moved) {
        find_sites(survey);
    }
}

/* A source loop, founded by its hottest version. Those founded at one site form a list. */
typedef struct {
    const Loop *founder;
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
find_lineup(const Survey *survey, const GArray *lineups, SiteLineups *sites, const Loop *loop)
{
    guint best = PP_NONE;
    double best_score = 0;

    for (guint i = reach_start(loop->site); i < reach_end(survey, loop->site); i++) {
        const Loop *peer = site_at(survey, i)->loops;
        guint open = peer->row == loop->row && peer->is_innermost == loop->is_innermost
                         ? first_open(lineups, &sites[i], loop->run)
                         : PP_NONE;

        if (open == PP_NONE) {
            continue;
        }
        const Loop *founder = g_array_index(lineups, Lineup, open).founder;
        double shared = overlap(loop, founder);
        double score = shared * (pp_or(founder->pct, 0) + 0.01);

        if (shared >= MIN_OVERLAP && score > best_score) {
            best = open;
            best_score = score;
        }
    }
    return best;
}

static guint
found_lineup(const PpMatching *matching, GArray *lineups, SiteLineups *site, const Loop *founder)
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

static GArray *
line_up(const Survey *survey)
{
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    g_autofree SiteLineups *sites = g_new0(SiteLineups, survey->sites->len);
    GArray *lineups = g_array_new(FALSE, FALSE, sizeof(Lineup));

    for (guint i = 0; i < survey->loops->len; i++) {
        Loop *loop = &g_array_index(survey->loops, Loop, i);

        loop->is_kept = pp_matching_row(survey->matching, loop->row)->is_kept;
        if (!isnan(loop->time)) {
            g_ptr_array_add(order, loop);
        }
    }
    g_ptr_array_sort(order, by_heat);
    for (guint i = 0; i < order->len && pp_matching_can_hold(survey->matching, lineups->len); i++) {
        const Loop *loop = order->pdata[i];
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
    g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(Loop));
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(Site));
    Survey survey = { matching, loops, sites };

    for (guint run = 0; run < matching->run_count; run++) {
        add_loops(&survey, run);
    }
    find_sites(&survey);
    if (matching->code_may_move) {
        follow_inlining(&survey);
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
