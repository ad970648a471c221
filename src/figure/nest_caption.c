#include "figure/nest_caption.h"

#include "figure/subjects.h"

gboolean
pp_nest_is_full(const PpFigureRequest *request)
{
    const PpBreakdown *breakdown = pp_request_breakdown(request);

    return request->group != PP_NONE || breakdown->kept_group_count < breakdown->group_count ||
           breakdown->group_count == 1;
}

gboolean
pp_nest_is_candidate(const PpFigureRequest *request, guint group)
{
    return pp_request_breakdown(request)->groups[group].loop_count > 0 &&
           (request->group == PP_NONE || request->group == group);
}

static guint
first_candidate(const PpFigureRequest *request)
{
    for (guint i = 0; i < pp_request_breakdown(request)->kept_group_count; i++) {
        if (pp_nest_is_candidate(request, i)) {
            return i;
        }
    }
    return PP_NONE;
}

const char *
pp_nest_obstacle(const PpFigureRequest *request)
{
    if (pp_request_breakdown(request)->run->loops->len == 0) {
        return "needs loops, and this input lists none";
    }
    return first_candidate(request) == PP_NONE ? "needs loops, and the chosen functions have none"
                                               : NULL;
}

PpCaption
pp_nest_caption(const PpFigureRequest *request, PpArena *arena)
{
    const PpBreakdown *breakdown = pp_request_breakdown(request);
    const PpGroup *first = &breakdown->groups[first_candidate(request)];
    const char *context = pp_say_run_context(request, arena);
    double hottest = breakdown->loops[first->loops[0]].pct;

    if (pp_nest_is_full(request) || !(breakdown->innermost_pct > 0)) {
        return (PpCaption){
            .title = hottest > 0 && first->loop_count > 1
                         ? pp_arena_printf(
                               arena, "The hottest of the %s in %s takes %s of %s",
                               pp_count(first->loop_count, "loop").text, pp_say_group(arena, first),
                               pp_rough_percent(hottest).text, pp_say_base(arena, breakdown))
                         : pp_arena_printf(arena, "The loops of %s", pp_say_group(arena, first)),
            .subtitle = pp_arena_printf(arena, "Each loop under the one around it. %s", context),
        };
    }
    return (PpCaption){
        .title = pp_arena_printf(
            arena, "%s loops take %s of %s; the hottest loop takes %s",
            breakdown->run->listing == PP_LISTING_LOOPS ? "The listed innermost" : "Innermost",
            pp_rough_percent(breakdown->innermost_pct).text, pp_say_base(arena, breakdown),
            pp_rough_percent(breakdown->loops[breakdown->loops_by_heat[0]].pct).text),
        .subtitle = pp_arena_printf(arena, "The loop nests of the hottest functions. %s", context),
    };
}
