#include "analyse/rules.h"

PpDraft
pp_draft(const char *rule, PpBasis basis, guint group)
{
    static const PpRank ranks[] = {
        [PP_BASIS_MEASURED] = PP_RANK_MEASURED,
        [PP_BASIS_MISSING] = PP_RANK_DESCRIPTION,
        [PP_BASIS_STATIC_ESTIMATE] = PP_RANK_ESTIMATE,
        [PP_BASIS_DESCRIPTION] = PP_RANK_DESCRIPTION,
    };
    PpDraft draft = { .finding = pp_finding_new(rule, basis), .rank = ranks[basis] };

    draft.finding.group = group;
    return draft;
}

gboolean
pp_draft_bound(const PpInquiry *inquiry, PpDraft *draft, double saved_pct)
{
    draft->weight = saved_pct;
    draft->finding.saved_time = pp_saved_time(inquiry->breakdown, saved_pct);
    draft->finding.speedup = pp_projected_speedup(inquiry->breakdown, saved_pct);
    return saved_pct > 0 && !(draft->finding.speedup < PP_LEAST_SPEEDUP);
}

const PpDraft *
pp_inquiry_find(const PpInquiry *inquiry, const char *rule)
{
    for (guint i = 0; i < inquiry->drafts->len; i++) {
        if (g_str_equal(g_array_index(inquiry->drafts, PpDraft, i).finding.rule, rule)) {
            return &g_array_index(inquiry->drafts, PpDraft, i);
        }
    }
    return NULL;
}

gboolean
pp_inquiry_acts_on(const PpInquiry *inquiry, guint group)
{
    for (guint i = 0; i < inquiry->drafts->len; i++) {
        const PpFinding *finding = &g_array_index(inquiry->drafts, PpDraft, i).finding;

        if (finding->group == group && finding->action != NULL) {
            return TRUE;
        }
    }
    return FALSE;
}

const char *
pp_phrase_time(const PpInquiry *inquiry, double time)
{
    return pp_say_time(inquiry->arena, inquiry->run, time);
}

const char *
pp_phrase_share(const PpInquiry *inquiry, double pct, double time)
{
    const char *share = pp_phrase(inquiry, "%s of %s", pp_percent(pct).text, inquiry->whole);

    if (!(time > 0)) {
        return share;
    }
    return pp_phrase(inquiry, "%s (%s)", share,
                     inquiry->run->unit != NULL ? pp_say_large_number(inquiry->arena, time)
                                                : pp_phrase_time(inquiry, time));
}

const char *
pp_phrase_loops(const PpInquiry *inquiry, const guint *loops, guint count)
{
    enum {
        MOST_IDS = 4
    };
    const char *ids[MOST_IDS];
    PpLines span = pp_run_loop(inquiry->run, loops[0])->lines;

    for (guint i = 0; i < count; i++) {
        const PpLoop *loop = pp_run_loop(inquiry->run, loops[i]);

        if (i < MOST_IDS) {
            ids[i] = pp_phrase(inquiry, "%d", loop->id);
        }
        span.file = loop->lines.file == span.file ? span.file : NULL;
        span.first_line = MIN(span.first_line, loop->lines.first_line);
        span.last_line = MAX(span.last_line, MAX(loop->lines.first_line, loop->lines.last_line));
    }
    const char *lines = pp_say_lines(inquiry->arena, span);
    const char *listed =
        pp_phrase(inquiry, "loop%s %s", count == 1 ? "" : "s",
                  pp_say_list(inquiry->arena, ids, count, count > MOST_IDS ? 2 : MOST_IDS));

    if (lines == NULL) {
        return listed;
    }
    return pp_phrase(inquiry, "%s %s %s", listed, count == 1 ? "at" : "within",
                     pp_say_name(inquiry->arena, lines));
}

const char *
pp_phrase_gain(const PpInquiry *inquiry, const PpDraft *draft, const char *doing)
{
    if (isnan(draft->finding.speedup)) {
        return "";
    }
    return pp_phrase(inquiry, ": %s gains at most %s", doing,
                     pp_speedup(draft->finding.speedup).text);
}

PpKeyFigure
pp_key_bound(const PpInquiry *inquiry, const PpDraft *draft, const char *condition)
{
    if (isnan(draft->finding.speedup)) {
        return (PpKeyFigure){ 0 };
    }
    return (
        PpKeyFigure){ pp_phrase(inquiry, "≤" PP_NBSP "%s", pp_speedup(draft->finding.speedup).text),
                      condition, TRUE };
}
