#include "template/compile.h"

#include "base/limits.h"
#include "scene/png_size.h"
#include "template/compiler.h"

enum {
    DEEPEST_STEP = 400
};

static gboolean compile_children(Compiler compiler, const xmlNode *parent, PpStep *step);

static PpStep *
new_step(Compiler *compiler, const xmlNode *node, const PpElement *element)
{
    PpStep *step = pp_arena_new0(arena_of(compiler), PpStep, 1);

    compiler->context.place = (PpPlace){ compiler->file_name, pp_xml_place(node).line };
    *step = (PpStep){ .element = element, .place = compiler->context.place };
    return step;
}

/* `caller` and `include` are the place that includes the file, and are NULL for the main one. */
static gboolean
compile_parameter(Compiler *compiler, const xmlNode *node, const Compiler *caller,
                  const xmlNode *include, PpStep *step)
{
    if (!pp_compile_attributes(compiler, node, step)) {
        return FALSE;
    }
    const char *name = pp_step_setting(step, "name")->text->literal;
    const char *given = include != NULL ? pp_xml_attribute(include, name) : NULL;
    const PpSetting *fallback = pp_step_setting(step, "default");
    GPtrArray *settable = compiler->context.template->parameters;

    step->text = fallback != NULL ? fallback->text : NULL;
    step->is_formula = compiler->content == PP_HOLDS_COLUMNS;
    step->is_flag =
        fallback != NULL && g_strv_contains(pp_flag_words, pp_xml_attribute(node, "default"));
    if (given != NULL) {
        if (!pp_text_compile(&caller->context, given, &step->text, compiler->error)) {
            return FALSE;
        }
    } else if (include == NULL || compiler->file->folder != NULL) {
        step->parameter = name;
        if (!g_ptr_array_find_with_equal_func(settable, name, g_str_equal, NULL)) {
            g_ptr_array_add(settable, (gpointer)name);
        }
    }
    return pp_declare(compiler, step);
}

/* Moves the compiler into a file, and compiles the file's parameters. */
static gboolean
open_file(Compiler *compiler, const PpTemplateFile *file, const xmlNode *include, PpStep *step)
{
    const Compiler caller = *compiler;
    const xmlNode *root = xmlDocGetRootElement(file->document);
    const char *expected = include != NULL ? "part" : "report";
    PpStep **link = &step->parameters;

    compiler->file = file;
    /* A line of a built-in file would mean nothing to the user. */
    compiler->file_name =
        file->folder != NULL ? pp_arena_copy(arena_of(compiler), file->name, -1) : NULL;
    compiler->context.place = (PpPlace){ compiler->file_name, pp_xml_place(root).line };
    /* A user's names must not change what a built-in part means. */
    compiler->context.scope = file->folder != NULL ? compiler->context.scope : NULL;
    if (!is_element(root, expected)) {
        return REFUSE(compiler, "the outermost element is <%s>; %s must be one <%s>", name_of(root),
                      include != NULL ? "an included file" : "a template", expected);
    }
    for (const xmlNode *node = root->children; node != NULL; node = node->next) {
        if (is_element(node, "param")) {
            *link = new_step(compiler, node, pp_element_find("param"));
            if (!compile_parameter(compiler, node, &caller, include, *link)) {
                return FALSE;
            }
            link = &(*link)->next;
        }
    }
    return TRUE;
}

static gboolean
compile_image(const Compiler *compiler, const xmlNode *node, PpStep *step)
{
    const char *name = pp_xml_attribute(node, "file");
    PpPngSize size;

    step->png = pp_template_files_read_beside(compiler->files, compiler->file, name, step->place,
                                              compiler->error);
    if (step->png == NULL) {
        return FALSE;
    }
    g_ptr_array_add(compiler->context.template->images, step->png);
    return pp_png_size(step->png, &size) ||
           REFUSE(compiler, "\"%s\" is not a PNG image of at most %s pixels a side; save it as one",
                  name, pp_fixed(PP_MAX_IMAGE_PIXELS, 0).text);
}

static gboolean
check_sense(const Compiler *compiler, const xmlNode *node, const PpStep *step)
{
    gboolean has_value = pp_step_setting(step, "value") != NULL;
    gboolean has_sum = pp_step_setting(step, "sum") != NULL;
    gboolean has_content = pp_holds_words(node);

    if (is_element(node, "column") && !has_value && !has_content) {
        return REFUSE(compiler, "<column> has nothing to show; give it a value, or text inside");
    }
    if (is_element(node, "let") && has_value + has_sum + has_content != 1) {
        return REFUSE(compiler, "<let> needs one meaning; give it a value, a sum or text inside");
    }
    if (is_element(node, "else")) {
        const xmlNode *before = xmlPreviousElementSibling((xmlNode *)node);

        return is_element(before, "if") || is_element(before, "for-each") ||
               is_element(before, "table") ||
               (is_element(before, "else") && pp_xml_attribute(before, "test") != NULL) ||
               REFUSE(compiler, "<else> follows no <if>, <for-each> or <table>; put it just after "
                                "the end of one");
    }
    return TRUE;
}

static const char *
advice_on_element(const char *name)
{
    const PpElement *element = pp_element_find(name);

    switch (element != NULL ? element->stands_in : PP_HOLDS_NOTHING) {
    case PP_HOLDS_COLUMNS:
        return "put it in a <table>";
    case PP_HOLDS_ITEMS:
        return "put it in a <list>";
    case PP_HOLDS_TEXT:
        return "put it in a <p>";
    default:
        return g_str_equal(name, "param") ? "put it directly in <report> or <part>" : "move it out";
    }
}

static gboolean
refuse_element(const Compiler *compiler, const char *name)
{
    GPtrArray *names = g_ptr_array_new();

    for (const PpElement *element = pp_elements; element->name != NULL; element++) {
        if (element->stands_in & compiler->content) {
            g_ptr_array_add(names, (gpointer)element->name);
        }
    }
    if (pp_element_find(name) == NULL && names->len > 0) {
        g_ptr_array_add(names, (gpointer) "param");
        return pp_fail_unknown(compiler->error, compiler->context.place, name, names,
                               "there is no element <%s>", name);
    }
    g_ptr_array_unref(names);
    return REFUSE(compiler, "<%s> cannot stand inside <%s>; %s", name, compiler->parent,
                  advice_on_element(name));
}

/* A built-in part sees no name from outside, so its uses differ only in their parameters. */
static void
reuse_part(const Compiler *compiler, const PpStep *first_use, PpStep *step)
{
    PpStep **link = &step->parameters;

    for (const PpStep *model = first_use->parameters; model != NULL; model = model->next) {
        const PpSetting *given =
            pp_step_setting(step, pp_step_setting(model, "name")->text->literal);
        const PpSetting *setting = given != NULL ? given : pp_step_setting(model, "default");

        *link = pp_arena_new0(arena_of(compiler), PpStep, 1);
        **link = *model;
        (*link)->text = setting != NULL ? setting->text : NULL;
        link = &(*link)->next;
    }
    step->children = first_use->children;
}

static gboolean
compile_included(Compiler compiler, const xmlNode *node, PpStep *step)
{
    const PpTemplateFile *included = pp_included_file(node);
    const PpStep *first_use = g_hash_table_lookup(compiler.parts, step->element);

    if (first_use != NULL) {
        reuse_part(&compiler, first_use, step);
        return TRUE;
    }
    if (step->element->is_part) {
        g_hash_table_insert(compiler.parts, (gpointer)step->element, step);
    }
    return open_file(&compiler, included, node, step) &&
           compile_children(compiler, xmlDocGetRootElement(included->document), step);
}

static gboolean
compile_element(Compiler *outer, const xmlNode *node, PpStep *step)
{
    Compiler compiler = *outer;
    const PpElement *element = step->element;

    if (element == NULL || (element->stands_in & compiler.content) == 0) {
        return refuse_element(&compiler, name_of(node));
    }
    if (++compiler.depth > DEEPEST_STEP) {
        return REFUSE(&compiler, "includes nest too deep; flatten the template");
    }
    if (!pp_compile_attributes(&compiler, node, step) || !check_sense(&compiler, node, step) ||
        (is_element(node, "image") && !compile_image(&compiler, node, step))) {
        return FALSE;
    }
    if (pp_included_file(node) != NULL) {
        return compile_included(compiler, node, step);
    }
    if (element->holds != PP_HOLDS_ANY) {
        compiler.parent = element->name;
        compiler.content = element->holds;
        if (element->holds == (PP_HOLDS_BLOCKS | PP_HOLDS_TEXT)) {
            compiler.content = pp_holds_words(node) ? PP_HOLDS_TEXT : PP_HOLDS_BLOCKS;
        }
    }
    step->holds_text = compiler.content == PP_HOLDS_TEXT && pp_holds_words(node);
    step->is_formula = outer->content == PP_HOLDS_COLUMNS && is_element(node, "let");
    return compile_children(compiler, node, step) &&
           (!is_element(node, "let") || pp_declare(outer, step));
}

static const char *
advice_on_words(unsigned content)
{
    switch (content) {
    case PP_HOLDS_BLOCKS:
        return "put it in a <p>";
    case PP_HOLDS_ITEMS:
        return "put it in an <item>";
    case PP_HOLDS_COLUMNS:
        return "put it in a <column>";
    default:
        return "remove it";
    }
}

static gboolean
compile_words(Compiler *compiler, const xmlNode *node, gsize line, PpStep *step)
{
    const char *text = (const char *)node->content;

    compiler->context.place.line = line;
    if (compiler->content == PP_HOLDS_TEXT) {
        return pp_text_compile(&compiler->context, text, &step->text, compiler->error);
    }
    for (; g_ascii_isspace(*text); text++) {
        compiler->context.place.line += *text == '\n';
    }
    return REFUSE(compiler, "text cannot stand directly inside <%s>; %s", compiler->parent,
                  advice_on_words(compiler->content));
}

/* The line on which a node ends. libxml2 knows it for start tags and comments, but not for text. */
static gsize
last_line(const xmlNode *node, gsize first_line)
{
    gsize line = node->type == XML_TEXT_NODE ? first_line : pp_xml_place(node).line;

    for (const xmlChar *at = node->content; node->type == XML_TEXT_NODE && *at != '\0'; at++) {
        line += *at == '\n';
    }
    for (const xmlNode *child = node->children; child != NULL; child = child->next) {
        line = last_line(child, line);
    }
    return line;
}

static gboolean
compile_children(Compiler compiler, const xmlNode *parent, PpStep *step)
{
    gboolean is_root = parent->parent->type == XML_DOCUMENT_NODE;
    PpStep **link = &step->children;

    for (const xmlNode *node = parent->children; node != NULL; node = node->next) {
        gboolean is_space = compiler.content == PP_HOLDS_TEXT && node->type == XML_TEXT_NODE &&
                            !is_element(node->next, "else");
        gboolean is_sound;

        if (is_space || pp_is_words(node)) {
            gsize line = node->prev != NULL ? last_line(node->prev, 0) : pp_xml_place(parent).line;

            *link = new_step(&compiler, parent, NULL);
            is_sound = compile_words(&compiler, node, line, *link);
        } else if (node->type == XML_ELEMENT_NODE && !(is_root && is_element(node, "param"))) {
            *link = new_step(&compiler, node, pp_element_find(name_of(node)));
            is_sound = compile_element(&compiler, node, *link);
        } else {
            continue;
        }
        if (!is_sound) {
            return FALSE;
        }
        link = &(*link)->next;
    }
    return TRUE;
}

gboolean
pp_template_compile(PpTemplate *template, const PpTemplateFiles *files, GError **error)
{
    const xmlNode *root = xmlDocGetRootElement(files->main->document);
    g_autoptr(GHashTable) parts = g_hash_table_new(NULL, NULL);
    Compiler compiler = {
        .context = { .template = template, .xpath = pp_xpath_context_new() },
        .files = files,
        .file_name =
            files->folder != NULL ? pp_arena_copy(template->arena, files->main->name, -1) : NULL,
        .content = PP_HOLDS_BLOCKS,
        .parent = "report",
        .parts = parts,
        .error = error,
    };
    PpStep *step = new_step(&compiler, root, pp_element_find("report"));
    gboolean is_sound = open_file(&compiler, files->main, NULL, step);

    compiler.context.place = step->place;
    is_sound = is_sound && pp_compile_attributes(&compiler, root, step) &&
               compile_children(compiler, root, step);
    template->root = step;
    xmlXPathFreeContext(compiler.context.xpath);
    return is_sound;
}
