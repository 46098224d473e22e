// The structs of lootsmith.h. A bool is a byte here, so that they can be copied without any conversion.

using System;
using System.Runtime.InteropServices;

namespace Lootsmith.Interop;

internal enum NativePropertyType
{
    Bool,
    Int,
    Float,
    Text,
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeFile
{
    public IntPtr Path;
    public IntPtr Content;
    public nuint Size;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeText
{
    public IntPtr Text;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeError
{
    public ErrorKind Kind;
    public IntPtr Message;
    public NativeList Diagnostics;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeDiagnostic
{
    public IntPtr Code;
    public Severity Severity;
    public IntPtr Message;
    public IntPtr Help;
    public IntPtr Pack;
    public IntPtr File;
    public nuint Line;
    public nuint Column;
    public IntPtr Text;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeItem
{
    public IntPtr Id;
    public IntPtr Name;
    public IntPtr Type;
    public IntPtr Rarity;
    public NativeList Tags;
    public byte HasValue;
    public double Value;
    public ulong MaxStack;
    public IntPtr Extra;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeAmount
{
    public IntPtr Id;
    public ulong Count;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeEvent
{
    public NativeList Drops;
    public NativeList Stacks;
    public NativeList Changes;
    public NativeList Trace;
    public double Luck;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeStack
{
    public IntPtr Item;
    public ulong Count;
    public NativeList Properties;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeProperty
{
    public IntPtr Name;
    public NativePropertyType Type;
    public byte AsBool;
    public long AsInt;
    public double AsFloat;
    public IntPtr AsText;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeChange
{
    public ChangeKind Kind;
    public IntPtr Id;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeTraceLine
{
    public nuint Depth;
    public IntPtr Kind;
    public IntPtr Text;
    public IntPtr File;
    public nuint Line;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeCaveat
{
    public IntPtr Kind;
    public IntPtr Message;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeEstimate
{
    public OddsMethod Method;
    public double Error;
    public NativeList Caveats;
    public NativeList Failures;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeItemOdds
{
    public IntPtr Item;
    public double Chance;
    public double Mean;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeOdds
{
    public NativeEstimate Estimate;
    public NativeList Items;
    public double Empty;
    public double Failure;
    public byte HasValue;
    public double Value;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeRate
{
    public NativeEstimate Estimate;
    public double Chance;
    public double Mean;
}

[StructLayout(LayoutKind.Sequential)]
internal struct NativeTries
{
    public NativeEstimate Estimate;
    public byte IsReachable;
    public ulong Tries;
    public byte HasInterval;
    public ulong Low;
    public ulong High;
}
