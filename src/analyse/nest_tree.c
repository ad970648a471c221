/* Nests of a tree whose rows are in pre-order, and marked as parents or leaves, but not indented.
 */
#include "analyse/nest_links.h"
#include "base/limits.h"

/* A loop that later rows may still be inside. */
typedef struct {
    guint loop;
    double gap;                       /* its time in nested loops; missing if that is not stated */
    double room;                      /* the most that the gap can be */
    double certain_sum, possible_sum; /* over its children so far */
    guint certain_count, possible_count;
} OpenLoop;

typedef struct {
    const PpRun *run;
    PpNestNode *nodes;
    OpenLoop stack[PP_MAX_LOOP_DEPTH];
    guint depth;
} Walk;

/* The places that a row may have. Place 0 is the function, and place n is stack[n - 1]. */
typedef struct {
    guint places[PP_MAX_LOOP_DEPTH + 1];
    guint count;
} Options;

static gboolean
can_hold(const Walk *walk, const OpenLoop *open, guint loop)
{
    double excess = walk->nodes[loop].inclusive_pct - (open->room - open->certain_sum);

    return !pp_lines_exclude(pp_run_loop(walk->run, open->loop)->lines,
                             pp_run_loop(walk->run, loop)->lines) &&
           !(excess > pp_rounding_tolerance(walk->run, open->certain_count + 1));
}

/* A loop cannot have ended while its children fall short of its gap. */
static guint
outermost_open_place(const Walk *walk)
{
    for (guint place = walk->depth; place > 0; place--) {
        const OpenLoop *open = &walk->stack[place - 1];

        if (open->gap - open->possible_sum >
            pp_rounding_tolerance(walk->run, open->possible_count)) {
            return place;
        }
    }
    return 0;
}

static void
list_options(const Walk *walk, guint loop, Options *options)
{
    options->count = 0;
    for (guint place = outermost_open_place(walk); place <= walk->depth; place++) {
        if (place == 0 || can_hold(walk, &walk->stack[place - 1], loop)) {
            options->places[options->count++] = place;
        }
    }
}

static void
place_loop(Walk *walk, guint loop, const Options *options)
{
    PpNestNode *node = &walk->nodes[loop];
    gboolean may_be_top = options->places[0] == 0;
    guint outermost = options->places[may_be_top && options->count > 1 ? 1 : 0];

    node->parent = outermost > 0 ? walk->stack[outermost - 1].loop : PP_NONE;
    if (options->count == 1) {
        node->link = PP_LINK_CERTAIN;
    } else if (may_be_top && options->count == 2 &&
               pp_lines_are_comparable(pp_run_loop(walk->run, node->parent)->lines,
                                       pp_run_loop(walk->run, loop)->lines)) {
        node->link = PP_LINK_LIKELY;
    } else {
        node->link = PP_LINK_UNPLACED;
    }
    for (guint i = may_be_top ? 1 : 0; i < options->count; i++) {
        OpenLoop *open = &walk->stack[options->places[i] - 1];

        open->possible_sum += node->inclusive_pct;
        open->possible_count++;
        if (options->count == 1) {
            open->certain_sum += pp_or(node->inclusive_pct, 0);
            open->certain_count++;
        }
    }
    walk->depth = options->places[options->count - 1];
}

static void
open_loop(Walk *walk, guint loop)
{
    const PpSheet *sheet = &walk->run->loop_values;
    double inclusive = pp_sheet_number(sheet, PP_METRIC_INCLUSIVE_PCT, loop);
    double gap = inclusive - pp_sheet_number(sheet, PP_METRIC_EXCLUSIVE_PCT, loop);

    walk->stack[walk->depth++] =
        (OpenLoop){ .loop = loop, .gap = gap, .room = pp_or(gap, inclusive) };
}

void
pp_link_tree(const PpBreakdown *breakdown, const guint *loops, guint count, PpNest *nest)
{
    g_autofree Walk *walk = g_new(Walk, 1);
    Options options;
    gboolean follows_parent = FALSE;
    gboolean is_whole = TRUE;

    walk->run = breakdown->run;
    walk->nodes = nest->nodes;
    walk->depth = 0;
    for (guint i = 0; i < count; i++) {
        if (follows_parent && can_hold(walk, &walk->stack[walk->depth - 1], loops[i])) {
            options.places[0] = walk->depth;
            options.count = 1;
        } else {
            list_options(walk, loops[i], &options);
            is_whole &= !follows_parent && options.count > 0;
        }
        if (options.count == 0) {
            options.places[options.count++] = 0;
        }
        place_loop(walk, loops[i], &options);
        follows_parent = pp_run_loop(walk->run, loops[i])->has_children;
        if (follows_parent && walk->depth == PP_MAX_LOOP_DEPTH) {
            follows_parent = is_whole = FALSE;
        } else if (follows_parent) {
            open_loop(walk, loops[i]);
        }
    }
    if (is_whole && !follows_parent) {
        return;
    }
    nest->collapsed_functions++;
    for (guint i = 0; i < count; i++) {
        nest->nodes[loops[i]].link = MAX(nest->nodes[loops[i]].link, PP_LINK_LIKELY);
    }
}
