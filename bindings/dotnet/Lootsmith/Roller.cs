using System;
using System.Collections.Generic;
using Lootsmith.Interop;
using static Lootsmith.Interop.Arguments;
using static Lootsmith.Interop.Results;

namespace Lootsmith;

/// <summary>
/// A seed and the inputs. Keep it between events: it remembers the tables that it has prepared. Threads take turns with
/// it, so give each its own.
/// </summary>
public sealed class Roller : IDisposable
{
    /// <summary>It stays locked until an event is copied, since the native roller owns the event's lists.</summary>
    private readonly Handle handle;
    private readonly DropReader dropReader = new();
    private string? lastTable;
    private byte[]? lastTableBytes;

    internal Roller(IntPtr pointer) => handle = new Handle(pointer);

    private delegate IntPtr ItemAction(Handle roller, byte[] item, ulong count, Handle player, out NativeEvent result);

    /// <summary>Sets an input, such as <c>luck</c>, for all later calls.</summary>
    public void SetInput(string name, InputValue value)
    {
        lock (handle)
        {
            Check(value.SetOnRoller(handle, Utf8.Argument(name, nameof(name))));
        }
    }

    /// <summary>Sets the time for statuses and timed patches. Until it is first set, that is the system's clock.</summary>
    public void SetTime(DateTimeOffset time)
    {
        lock (handle)
        {
            Check(Native.lootsmith_roller_set_time(handle, UnixMicroseconds(time)));
        }
    }

    /// <summary>Rolls the player's next event on a table, and applies it to the player.</summary>
    public LootEvent Roll(string table, Player player)
    {
        lock (handle)
        {
            lock (Required(player, nameof(player)).Handle)
            {
                IntPtr nativeRoller = handle.PointerWhileLocked(nameof(Roller));
                IntPtr nativePlayer = player.Handle.PointerWhileLocked(nameof(Player));
                Check(Native.lootsmith_roller_roll(nativeRoller, TableBytes(table), nativePlayer, out var result));
                return new LootEvent(result, dropReader);
            }
        }
    }

    /// <summary>As <see cref="Roll"/>, with the same drops, and explains each step. An exception has the steps too.</summary>
    public LootEvent Trace(string table, Player player)
    {
        lock (handle)
        {
            lock (Required(player, nameof(player)).Handle)
            {
                IntPtr error = Native.lootsmith_roller_trace(handle, TableBytes(table), player.Handle, out var result);
                if (error != IntPtr.Zero)
                {
                    throw TakeError(error, TraceLine.ReadAll(result.Trace));
                }
                return new LootEvent(result, dropReader);
            }
        }
    }

    /// <summary>Starts a question about the player's next event, at this roller's inputs and time.</summary>
    public OddsQuery Odds(string table, Player player) => new(() =>
    {
        byte[] id = Utf8.Argument(table, nameof(table));
        lock (handle)
        {
            lock (Required(player, nameof(player)).Handle)
            {
                Check(Native.lootsmith_query_from_roller(handle, id, player.Handle, out IntPtr query));
                return new Handle(query);
            }
        }
    });

    /// <summary>Crafts an item this many times, or not at all.</summary>
    public IReadOnlyList<Change> Craft(string item, ulong times, Player player) =>
        ChangeItems(Native.lootsmith_roller_craft, item, times, player);

    /// <summary>Gives items that did not drop.</summary>
    public IReadOnlyList<Change> Give(string item, ulong count, Player player) =>
        ChangeItems(Native.lootsmith_roller_give, item, count, player);

    /// <summary>Takes items away. It throws if the player has fewer.</summary>
    public IReadOnlyList<Change> Take(string item, ulong count, Player player) =>
        ChangeItems(Native.lootsmith_roller_take, item, count, player);

    /// <summary>Grants a status, or one more stack of it.</summary>
    public IReadOnlyList<Change> Grant(string status, Player player)
    {
        byte[] id = Utf8.Argument(status, nameof(status));
        lock (handle)
        {
            lock (Required(player, nameof(player)).Handle)
            {
                Check(Native.lootsmith_roller_grant(handle, id, player.Handle, out NativeEvent result));
                return Change.ReadAll(result.Changes);
            }
        }
    }

    /// <summary>The player's active statuses.</summary>
    public IReadOnlyList<Status> Statuses(Player player)
    {
        lock (handle)
        {
            lock (Required(player, nameof(player)).Handle)
            {
                Check(Native.lootsmith_roller_statuses(handle, player.Handle, out IntPtr statuses));
                return TakeList(statuses, (NativeAmount native) => new Status(native));
            }
        }
    }

    public void Dispose() => handle.DisposeWhenUnused();

    private Change[] ChangeItems(ItemAction action, string item, ulong count, Player player)
    {
        byte[] id = Utf8.Argument(item, nameof(item));
        lock (handle)
        {
            lock (Required(player, nameof(player)).Handle)
            {
                Check(action(handle, id, count, player.Handle, out NativeEvent result));
                return Change.ReadAll(result.Changes);
            }
        }
    }

    private byte[] TableBytes(string table)
    {
        if (lastTableBytes is null || table != lastTable)
        {
            lastTableBytes = Utf8.Argument(table, nameof(table));
            lastTable = table;
        }
        return lastTableBytes;
    }
}

/// <summary>A status that is active.</summary>
public sealed class Status
{
    internal Status(NativeAmount native)
    {
        Id = Utf8.Read(native.Id);
        Stacks = native.Count;
    }

    public string Id { get; }

    public ulong Stacks { get; }
}
