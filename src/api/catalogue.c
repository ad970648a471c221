/* What the library has built in. */
#include "api/errors.h"
#include "figure/figure.h"
#include "template/template.h"

const char *
pp_version(void)
{
    return PP_VERSION;
}

const char *
pp_builtin_template_name(unsigned index)
{
    return pp_template_builtin_name(index);
}

const char *
pp_builtin_template_summary(unsigned index)
{
    return pp_template_builtin_summary(index);
}

const char *
pp_builtin_template_xml(const char *name, PpError **error)
{
    GError *cause = NULL;
    const char *text = pp_template_builtin_text(name, &cause);

    pp_hand_over(cause, error);
    return text;
}

const char *
pp_figure_kind_name(unsigned index)
{
    g_autofree const char **kinds = pp_figure_kinds();

    return index < g_strv_length((char **)kinds) ? kinds[index] : NULL;
}
