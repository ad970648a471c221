#include "analyse/finding.h"

#include "analyse/wording.h"

PpFinding
pp_finding_new(const char *rule, PpBasis basis)
{
    return (PpFinding){
        .rule = rule,
        .basis = basis,
        .saved_time = NAN,
        .speedup = NAN,
        .lower_speedup = NAN,
        .run = PP_NONE,
        .group = PP_NONE,
    };
}

PpFinding
pp_finding_capitalized(PpArena *arena, PpFinding finding)
{
    const char **texts[] = { &finding.title, &finding.text, &finding.action, &finding.place,
                             &finding.evidence };

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        *texts[i] = *texts[i] != NULL ? pp_say_capitalized(arena, *texts[i]) : NULL;
    }
    return finding;
}
