using System;
using System.Collections.Generic;
using Lootsmith.Interop;
using static Lootsmith.Interop.Results;

namespace Lootsmith;

/// <summary>
/// One player's inventory, pity, decks, statuses and achievements. It belongs to no pack. Threads take turns with it.
/// </summary>
public sealed class Player : IDisposable
{
    /// <summary>A player who has nothing yet.</summary>
    public Player(string name)
    {
        Check(Native.lootsmith_player_new(Utf8.Argument(name, nameof(name)), out IntPtr player));
        Handle = new Handle(player);
        Name = name;
    }

    private Player(IntPtr pointer)
    {
        Handle = new Handle(pointer);
        Check(Native.lootsmith_player_name(Handle, out IntPtr name));
        Name = TakeText(name);
    }

    /// <summary>It picks the player's own stream of draws.</summary>
    public string Name { get; }

    internal Handle Handle { get; }

    /// <summary>Restores what <see cref="ToJson"/> gave, in this release or an earlier one, and in any language.</summary>
    public static Player FromJson(string json)
    {
        Check(Native.lootsmith_player_from_json(Utf8.Argument(json, nameof(json)), out IntPtr player));
        return new Player(player);
    }

    /// <summary>The whole state, for the game's own save file.</summary>
    public string ToJson()
    {
        lock (Handle)
        {
            Check(Native.lootsmith_player_to_json(Handle, out IntPtr json));
            return TakeText(json);
        }
    }

    /// <summary>How many of an item the player has. It is 0 for any other text: a player knows no pack.</summary>
    public ulong Owned(string item)
    {
        lock (Handle)
        {
            Check(Native.lootsmith_player_owned(Handle, Utf8.Argument(item, nameof(item)), out ulong count));
            return count;
        }
    }

    /// <summary>How many of an item the player ever got, spent or not.</summary>
    public ulong Gained(string item)
    {
        lock (Handle)
        {
            Check(Native.lootsmith_player_gained(Handle, Utf8.Argument(item, nameof(item)), out ulong count));
            return count;
        }
    }

    /// <summary>
    /// The failed tries so far on the rows with this pity id, such as <c>ore_mine/diamond</c>. It is 0 for any other text.
    /// </summary>
    public ulong Pity(string id)
    {
        lock (Handle)
        {
            Check(Native.lootsmith_player_pity(Handle, Utf8.Argument(id, nameof(id)), out ulong count));
            return count;
        }
    }

    /// <summary>Each item that the player has, in the order of ids.</summary>
    public IReadOnlyList<ItemStack> Inventory()
    {
        lock (Handle)
        {
            Check(Native.lootsmith_player_inventory(Handle, out IntPtr inventory));
            return TakeList(inventory, (NativeAmount native) => new ItemStack(Utf8.Read(native.Id), native.Count));
        }
    }

    /// <summary>The ids of the unlocked achievements.</summary>
    public IReadOnlyList<string> Achievements()
    {
        lock (Handle)
        {
            Check(Native.lootsmith_player_achievements(Handle, out IntPtr achievements));
            return TakeIds(achievements);
        }
    }

    public void Dispose() => Handle.DisposeWhenUnused();
}
