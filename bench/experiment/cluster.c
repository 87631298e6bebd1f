#include "experiment/cluster.h"

#include "experiment/shards.h"

static const char *keys[] = {"shards", "concurrency", "partition", "account", "gpus",
                             "cpus",   "memory",      "exclusive", "time",    "options"};

static void pass_on(texts *options, const config_section *section, const char *key,
                    const char *flag) {
    const config_entry *entry = config_find(section, key);
    texts values = {0};
    if (!entry)
        return;
    EACH (value, entry->values)
        APPEND(values, value->text);
    APPEND(*options, text_format("%s%s", flag, text_join(values, ",")));
}

cluster cluster_read(const config *file, const config_section *section) {
    static const hb_option shards = {"shards", HB_OPTION_INTEGER, "0", 1, MAX_SHARDS, ""},
                           concurrency = {"concurrency", HB_OPTION_INTEGER, "0", 1, MAX_SHARDS, ""},
                           cpus = {"cpus", HB_OPTION_INTEGER, "0", 1, 4096, ""},
                           exclusive = {"exclusive", HB_OPTION_FLAG, "no", 0, 1, ""};
    if (!section)
        return (cluster){0};
    config_check_keys(file, section, (texts){keys, COUNT(keys)});
    const scope own = {file, section, NULL};
    cluster wanted = {(size_t)scope_number(&own, &shards),
                      (size_t)scope_number(&own, &concurrency)};
    pass_on(&wanted.every_job, section, "partition", "--partition=");
    pass_on(&wanted.every_job, section, "account", "--account=");
    pass_on(&wanted.measuring, section, "time", "--time=");
    const config_entry *gpus = config_find(section, "gpus"),
                       *memory = config_find(section, "memory"),
                       *options = config_find(section, "options");
    if (gpus && !same(config_only_value(file, gpus)->text, "0"))
        pass_on(&wanted.measuring, section, "gpus", "--gres=gpu:");
    if (scope_number(&own, &cpus) > 0)
        APPEND(wanted.measuring, text_format("--cpus-per-task=%.0f", scope_number(&own, &cpus)));
    if (memory)
        APPEND(wanted.measuring, text_format("--mem=%.0fM", settings_memory(file, memory)));
    if (scope_number(&own, &exclusive) != 0)
        APPEND(wanted.measuring, "--exclusive");
    texts more = options ? config_words(file, options) : (texts){0};
    EACH (option, more)
        APPEND(wanted.every_job, *option);
    return wanted;
}
