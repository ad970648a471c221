#include "template/template.h"

#include <locale.h>

#include "template/compile.h"
#include "template/evaluation.h"

PpTemplate *
pp_template_load(const char *name_or_path, GError **error)
{
    g_autoptr(PpTemplateFiles) files = pp_template_files_read(name_or_path, error);

    if (files == NULL) {
        return NULL;
    }
    g_autoptr(PpTemplate) template = g_new(PpTemplate, 1);

    *template = (PpTemplate){
        .arena = pp_arena_new(),
        .parameters = g_ptr_array_new(),
        .xpaths = g_ptr_array_new_with_free_func((GDestroyNotify)xmlXPathFreeCompExpr),
        .images = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
    };
    /* The schema comes second, since its messages cannot suggest a name. */
    if (!pp_template_compile(template, files, error) ||
        !pp_template_files_validate(files, FALSE, error)) {
        return NULL;
    }
    return g_steal_pointer(&template);
}

void
pp_template_free(PpTemplate *template)
{
    if (template == NULL) {
        return;
    }
    g_ptr_array_unref(template->parameters);
    g_ptr_array_unref(template->xpaths);
    g_ptr_array_unref(template->images);
    pp_arena_free(template->arena);
    g_free(template);
}

static gboolean
check_parameters(const PpTemplate *template, GHashTable *given, GError **error)
{
    const char *unknown = NULL;
    GHashTableIter iterator;
    gpointer name;

    g_hash_table_iter_init(&iterator, given);
    while (g_hash_table_iter_next(&iterator, &name, NULL)) {
        if (!g_ptr_array_find_with_equal_func(template->parameters, name, g_str_equal, NULL) &&
            (unknown == NULL || strcmp(name, unknown) < 0)) {
            unknown = name;
        }
    }
    if (unknown == NULL) {
        return TRUE;
    }
    PpPlace place = { .file = template->root->place.file };

    if (template->parameters->len == 0) {
        return pp_fail_at(error, PP_ERROR_USAGE, place,
                          "the template has no parameter \"%s\"; declare it with <param>", unknown);
    }
    return pp_fail_unknown(error, place, unknown,
                           g_ptr_array_copy(template->parameters, NULL, NULL),
                           "the template has no parameter \"%s\"", unknown);
}

PpDocument *
pp_template_evaluate(const PpTemplate *template, const PpTemplateInput *input, GError **error)
{
    if (input->parameters != NULL && !check_parameters(template, input->parameters, error)) {
        return NULL;
    }
    g_autoptr(PpDocument) document = pp_document_new();
    /* XPath turns numbers into text with printf. */
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    locale_t callers = uselocale(plain);
    PpEvaluation evaluation;

    pp_evaluation_init(&evaluation, template, input, document);
    pp_run_steps(&evaluation, template->root);
    pp_evaluation_clear(&evaluation);
    uselocale(callers);
    freelocale(plain);
    if (evaluation.error != NULL) {
        g_propagate_error(error, evaluation.error);
        return NULL;
    }
    return g_steal_pointer(&document);
}
