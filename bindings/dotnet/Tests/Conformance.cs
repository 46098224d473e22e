using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Text.RegularExpressions;

namespace Lootsmith.Tests;

/// <summary>Runs bindings/conformance/cases.txt.</summary>
[SuppressMessage("Design", "CA1001", Justification = "It leaves its objects to the collector, to test that too.")]
internal sealed class Conformance
{
    private static readonly CultureInfo Culture = CultureInfo.InvariantCulture;

    private readonly Dictionary<string, string> files = [];
    private Pack pack = null!;
    private Roller roller = null!;
    private Player player = null!;
    private OddsQuery query = null!;
    private LootEvent lastEvent = null!;

    public void Run(string[] lines)
    {
        string path = "";
        foreach (string line in lines.Where(line => line != "" && line[0] != '#'))
        {
            if (line.StartsWith("file ", StringComparison.Ordinal))
            {
                path = line["file ".Length..];
                files[path] = "";
            }
            else if (line[0] == '|')
            {
                files[path] += line[2..] + "\n";
            }
            else
            {
                string[] parts = line.Split(" =>");
                string expected = parts.Length == 1 ? "ok" : parts[1].Trim();
                Expect.Equal((parts[0], AnswerOrError(parts[0].Split(' '))), (parts[0], expected));
            }
        }
        Expect.Equal(pack is null, false);
    }

    private string AnswerOrError(string[] words)
    {
        try
        {
            return Answer(words);
        }
        catch (LootsmithException error)
        {
            var places = error.Diagnostics.Take(1).Select(first => $"{first.Code}@{first.File}:{first.Line}");
            return Join(["error", SnakeCase(error.Kind), .. places, .. Traced(error.Trace)]);
        }
    }

    private string Answer(string[] words) => words switch
    {
        ["warnings"] => Join(pack.Diagnostics().Select(found => $"{found.Code}@{found.File}:{found.Line}:{found.Column}")),
        ["tables"] => Join(pack.Tables()),
        ["items"] => Join(pack.Items()),
        ["item", var id] => Show(pack.Item(id)),
        ["restore", var json] => (player = Player.FromJson(json)).Name,
        ["roll", var table] => Show(lastEvent = roller.Roll(table, player)),
        ["rolls", var table, var count] => Digest(table, (int)Whole(count)),
        ["trace", var table] => Show(roller.Trace(table, player)),
        ["luck"] => Float(lastEvent.Luck),
        ["craft", var item, var times] => Join(roller.Craft(item, Whole(times), player).Select(Show)),
        ["give", var item, var count] => Join(roller.Give(item, Whole(count), player).Select(Show)),
        ["take", var item, var count] => Join(roller.Take(item, Whole(count), player).Select(Show)),
        ["grant", var status] => Join(roller.Grant(status, player).Select(Show)),
        ["statuses"] => Join(roller.Statuses(player).Select(status => $"{status.Id}*{status.Stacks}")),
        ["inventory"] => Join(player.Inventory().Select(Show)),
        ["holding", var item] => $"owned {player.Owned(item)} gained {player.Gained(item)}",
        ["achievements"] => Join(player.Achievements()),
        ["pity", var id] => $"{player.Pity(id)}",
        ["odds"] => Show(query.Compute()),
        ["rate", var pattern] => Show(query.Rate(pattern)),
        ["tries", var pattern, var chance] => Show(query.Tries(pattern, Number(chance))),
        _ => Act(words),
    };

    private string Act(string[] words)
    {
        Action action = words switch
        {
            ["forget"] => files.Clear,
            ["load", ..] => () => pack = Pack.FromFiles(files, words.Skip(1).ToArray()),
            ["reload"] => () => pack.Reload(files),
            ["roller", var seed] => () => roller = pack.Roller(Whole(seed)),
            ["player", var name] => () => player = new Player(name),
            ["save_and_restore"] => () => player = Player.FromJson(player.ToJson()),
            ["set", "float", var name, var value] => () => roller.SetInput(name, Number(value)),
            ["set", "int", var name, var value] => () => roller.SetInput(name, long.Parse(value, Culture)),
            ["set", "bool", var name, var value] => () => roller.SetInput(name, value == "true"),
            ["set", "text", var name, var value] => () => roller.SetInput(name, value),
            ["time", var seconds] => () => roller.SetTime(Time(seconds)),
            ["ask", var table] => () => query = pack.Odds(table),
            ["with_input", var name, var value] => () => query = query.Input(name, Number(value)),
            ["with_status", var id] => () => query = query.Status(id),
            ["ask_roller", var table] => () => query = roller.Odds(table, player),
            ["at", var seconds] => () => query = query.At(Time(seconds)),
            ["within", var events] => () => query = query.Within(Whole(events)),
            ["long_run"] => () => query = query.LongRun(),
            _ => throw new InvalidOperationException($"there is no command {words[0]}"),
        };
        action();
        return "ok";
    }

    private string Digest(string table, int count)
    {
        var events = Enumerable.Range(0, count).Select(_ => Show(roller.Roll(table, player)) + "\n");
        return $"{Encoding.UTF8.GetBytes(string.Concat(events)).Aggregate(0U, (digest, next) => 31 * digest + next)}";
    }

    private static string Show(LootEvent rolled) => Join([
        .. rolled.Drops.Select(Show),
        .. rolled.Stacks.Where(stack => stack.Properties.Count > 0).Select(Show),
        .. rolled.Changes.Select(Show),
        .. Traced(rolled.Trace),
    ]);

    private static string Show(ItemStack stack) =>
        $"{stack.Item}*{stack.Count}" + string.Concat(stack.Properties.Select(pair => $",{pair.Key}={ShowValue(pair.Value)}"));

    private static string ShowValue(object value) => value switch
    {
        bool flag => flag ? "true" : "false",
        double number => Float(number),
        long whole => whole.ToString(Culture),
        _ => (string)value,
    };

    private static string Show(Change change) => "+-!"[(int)change.Kind] + change.Id;

    private static string Show(Item item)
    {
        object?[] fields = [item.Name, item.Type, item.Rarity, Join(item.Tags), Float(item.Value), item.MaxStack, item.Extra];
        return string.Join("|", fields.Select(field => field ?? "-"));
    }

    private static string Show(Odds odds) => Join([
        ShowEstimate(odds),
        .. odds.Items.Select(item => $"{item.Item}:{Float(item.Chance)}:{Float(item.Mean)}"),
        $"empty {Float(odds.Empty)} failure {Float(odds.Failure)} value {Float(odds.Value)}",
    ]);

    private static string Show(Rate rate) => $"{ShowEstimate(rate)} {Float(rate.Chance)} {Float(rate.Mean)}";

    private static string Show(Tries tries) => $"{ShowEstimate(tries)} {tries.Count?.ToString(Culture) ?? "never"}";

    private static string ShowEstimate(Estimate estimate) =>
        $"{SnakeCase(estimate.Method)} [{Join(estimate.Caveats.Select(caveat => caveat.Kind))}]";

    private static IEnumerable<string> Traced(IEnumerable<TraceLine> trace) =>
        trace.Where(line => line.File is not null).Take(1).Select(line => $"traced {line.File}");

    private static string SnakeCase(Enum name) =>
        Regex.Replace(name.ToString(), "(?<=[a-z])(?=[A-Z])", "_").ToLowerInvariant();

    private static string Join(IEnumerable<string> parts) => string.Join(" ", parts);

    private static string Float(double? number) => number?.ToString("F9", Culture) ?? "-";

    private static ulong Whole(string text) => ulong.Parse(text, Culture);

    private static double Number(string text) => double.Parse(text, Culture);

    private static DateTimeOffset Time(string seconds) => DateTimeOffset.FromUnixTimeSeconds((long)Whole(seconds));
}
