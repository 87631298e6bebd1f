#include "cli/cli.h"

#include "support/files.h"

#include <getopt.h>
#include <stdlib.h>

enum { FIRST_FLAG = 256, OPERAND = 1 };

void fail_with(const hb_error *error) {
    fail((int)error->code, "hardbench: %s", error->message);
}

static const char *usage_of(const command *invoked) {
    return text_format("usage: hardbench %s%s%s%s", invoked->name, *invoked->operands ? " " : "",
                       invoked->operands, invoked->flags->name ? " [OPTION]..." : "");
}

static _Noreturn void show_help(const command *invoked) {
    printf("%s\n\n%s.\n\n", usage_of(invoked), invoked->summary);
    for (const flag *each = invoked->flags; each->name; each++)
        printf("  --%-18s %s\n%s",
               text_format("%s %s", each->name, each->value_name ? each->value_name : ""),
               each->summary, each[1].name ? "" : "\n");
    fputs(invoked->details, stdout);
    file_flush(stdout, "standard output");
    exit(EXIT_ANSWERED);
}

static _Noreturn void refuse(const command *invoked, const char *cause) {
    fail(EXIT_BAD_INPUT, "hardbench: %s\n%s\nSee 'hardbench %s --help'.", cause, usage_of(invoked),
         invoked->name);
}

arguments arguments_parse(const command *invoked, int argc, char **argv) {
    LIST(struct option) known = {0};
    texts names = {0};
    for (const flag *each = invoked->flags; each->name; each++)
        APPEND(known,
               (struct option){each->name, each->value_name ? required_argument : no_argument, NULL,
                               FIRST_FLAG + (int)known.count});
    APPEND(known, (struct option){"help", no_argument, NULL, 'h'});
    EACH (each, known)
        APPEND(names, text_format("--%s", each->name));
    APPEND(known, (struct option){0});
    arguments given = {0};
    for (int code, at = optind; (code = getopt_long(argc, argv, "-:h", known.items, NULL)) != -1;
         at = optind) {
        hb_error error;
        if (code == 'h') {
            show_help(invoked);
        } else if (code == OPERAND) {
            APPEND(given.operands, optarg);
        } else if (code >= FIRST_FLAG) {
            APPEND(given.flags,
                   (given_flag){known.items[code - FIRST_FLAG].name, optarg ? optarg : "yes"});
        } else if (code == ':') {
            refuse(invoked, text_format("%s needs a value", argv[at]));
        } else {
            hb_error_unknown(&error, "option", argv[at], names.items, names.count);
            refuse(invoked, error.message);
        }
    }
    for (; optind < argc; optind++)
        APPEND(given.operands, argv[optind]);
    texts wanted = text_split(invoked->operands, " ");
    if (given.operands.count < wanted.count && *wanted.items[given.operands.count] != '[')
        refuse(invoked, text_format("%s is missing", wanted.items[given.operands.count]));
    if (given.operands.count > wanted.count)
        refuse(invoked, text_format("unexpected '%s'", given.operands.items[wanted.count]));
    return given;
}

const char *arguments_value(const arguments *given, const char *name) {
    const char *value = NULL;
    EACH (each, given->flags)
        if (same(each->name, name))
            value = each->value;
    return value;
}

double arguments_number(const arguments *given, const hb_option *option) {
    hb_error error;
    double value;
    const char *text = arguments_value(given, option->name + strspn(option->name, "-"));
    if (!hb_option_parse(option, text ? text : option->fallback, &value, &error))
        fail_with(&error);
    return value;
}

double arguments_option(const arguments *given, const char *name) {
    return arguments_number(given, hb_option_find(NULL, NULL, name, NULL));
}
