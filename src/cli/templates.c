#include "command.h"

static ExitStatus
list_templates(void)
{
    g_autoptr(GString) list = g_string_new(NULL);

    for (unsigned i = 0; pp_builtin_template_name(i) != NULL; i++) {
        g_string_append_printf(list, "%-8s %s\n", pp_builtin_template_name(i),
                               pp_builtin_template_summary(i));
    }
    return print_bytes(list->str, list->len);
}

static ExitStatus
run_template(Arguments *arguments)
{
    PpError *error = NULL;

    if (arguments->operand_count != 1) {
        return arguments->operand_count == 0 ? list_templates()
                                             : report_mistake("name one template at a time");
    }
    const char *xml = pp_builtin_template_xml(arguments->operands[0], &error);

    return xml != NULL ? print_bytes(xml, strlen(xml)) : report_error(error);
}

const Command template_command = {
    .name = "template",
    .operands = "[NAME]",
    .summary = "List the built-in templates, or print one to start your own from.",
    .examples = "Examples:\n"
                "  perfplate template\n"
                "  perfplate template ticket > mine.xml\n"
                "  perfplate report loops.txt -t mine.xml -o mine.pdf",
    .operand_choice = pp_builtin_template_name,
    .run = run_template,
};
