using System;
using System.Collections.Generic;
using System.Collections.ObjectModel;
using System.Runtime.InteropServices;

namespace Lootsmith.Interop;

/// <summary>Reads the drops of one roller. It reuses what it made before, so that a game has less garbage.</summary>
internal sealed class DropReader
{
    private static readonly int StackSize = Marshal.SizeOf<NativeStack>();
    private static readonly int CountOffset = (int)Marshal.OffsetOf<NativeStack>(nameof(NativeStack.Count));

    /// <summary>The last drop of each item, by the address of its id. That lasts as long as the native roller.</summary>
    private readonly Dictionary<long, ReadOnlyCollection<ItemStack>> lastDrops = new();

    public IReadOnlyList<ItemStack> Read(NativeList list)
    {
        if (list.Count == 0)
        {
            return Array.Empty<ItemStack>();
        }
        if (list.Count == 1)
        {
            return ReadOne(list.First);
        }
        var drops = new ItemStack[list.Count];
        for (int index = 0; index < drops.Length; index++)
        {
            drops[index] = ReadOne(list.First + index * StackSize)[0];
        }
        return drops;
    }

    /// <summary>It reads single fields, since marshalling a whole struct takes longer than a roll.</summary>
    private ReadOnlyCollection<ItemStack> ReadOne(IntPtr stack)
    {
        IntPtr id = Marshal.ReadIntPtr(stack);
        ulong count = (ulong)Marshal.ReadInt64(stack, CountOffset);
        if (!lastDrops.TryGetValue(id.ToInt64(), out var drop) || drop[0].Count != count)
        {
            string item = drop?[0].Item ?? Utf8.Read(id);
            drop = Array.AsReadOnly([new ItemStack(item, count)]);
            lastDrops[id.ToInt64()] = drop;
        }
        return drop;
    }
}
