// Made-up news stories, written for this page.

export const SAMPLES = [
  {
    name: "English",
    about: "A river uncovered",
    lang: "en",
    words: 90,
    text: `The town of Harlow Bridge has uncovered the river that it buried under a car park sixty years ago, and the floods that closed its high street almost every winter have stopped. Engineers broke open 900 metres of concrete pipe and gave the river a wide, winding bed lined with reeds and willows.

The old pipe was built in 1964, when the town wanted parking more than it wanted a view. It could carry an ordinary week of rain, but not a storm. Whenever branches blocked its mouth, water backed up into the high street, and shopkeepers kept sandbags beside their tills.

“We used to watch the forecast the way other people watch football,” said a baker on the corner. “Now I sleep through it.”

The new river bed holds five times as much water as the pipe did. During the heaviest storm in a decade last November, the river spread over a meadow designed for the purpose and not one building was flooded. The meadow was dry again within three days.

The project cost 11 million pounds, of which the national flood fund paid two thirds and the town borrowed the rest. A larger pipe would have cost about the same. Insurers have since cut premiums on the high street by a quarter.

Not everyone was pleased. The town lost 240 parking spaces, and two shops closed during the eighteen months of digging. Traders asked for a free bus from the station, which the council has agreed to run until spring.

Wildlife has returned to the river faster than anyone expected. Volunteers have counted trout, eels and a pair of kingfishers, and a primary school now holds its science lessons on the bank. Somebody claims to have seen an otter, though the photograph is mostly of a hedge.

Four other towns with buried rivers have sent engineers to study the project. The council will vote in May on uncovering the last 300 metres, which run beneath the bus depot.`,
  },
  {
    name: "Português",
    about: "A floating library",
    lang: "pt",
    words: 60,
    text: `Uma biblioteca instalada num antigo barco de carga passou a levar livros a vinte comunidades ribeirinhas que não têm acesso por estrada. O barco transporta seis mil volumes e volta a cada comunidade uma vez por mês.

A ideia partiu de uma professora aposentada. Ela conta que, durante anos, levou romances numa caixa de isopor para protegê-los da chuva. A reforma do barco durou oito meses e foi paga por uma cooperativa de pescadores.

No primeiro ano, a biblioteca emprestou mais de quinze mil livros, e as escolas notaram melhora na leitura das crianças. Os quadrinhos são os mais procurados. Entre os adultos, saem mais os manuais de motor e os livros de receitas.

A seca é o maior obstáculo. Quando o rio baixa, o barco não alcança cinco das comunidades, e os livros seguem de canoa. A cooperativa pretende comprar um segundo barco, mais leve, até o fim do ano que vem.`,
  },
  {
    name: "اردو",
    about: "Solar power at school",
    lang: "ur",
    words: 60,
    text: `ضلع کے چالیس دیہی اسکولوں میں شمسی بجلی کا نظام لگا دیا گیا ہے، جس کے بعد طلبہ کی حاضری میں نمایاں اضافہ ہوا ہے۔ اس سے پہلے ان اسکولوں میں روزانہ آٹھ گھنٹے بجلی بند رہتی تھی۔

گرمیوں میں پنکھے نہ چلنے کی وجہ سے بہت سے بچے گھر پر ہی رہتے تھے۔ اساتذہ اکثر درختوں کے سائے میں پڑھاتے تھے۔ ایک استانی نے بتایا کہ اب بچے چھٹی کے بعد بھی رکنا چاہتے ہیں۔

منصوبے پر چھ کروڑ روپے خرچ ہوئے، جن میں سے آدھی رقم مقامی لوگوں نے جمع کی۔ ہر اسکول کی چھت پر بارہ شمسی پینل لگائے گئے ہیں۔ گاؤں کے نوجوانوں کو ان کی مرمت کی تربیت بھی دی گئی ہے۔

سب سے بڑا مسئلہ گرد ہے، جو پینلوں پر جم جاتی ہے۔ محکمہ تعلیم اگلے سال مزید سو اسکولوں کو شمسی بجلی دینے کا ارادہ رکھتا ہے۔`,
  },
  {
    name: "العربية",
    about: "Water from fog",
    lang: "ar",
    words: 50,
    text: `بدأت خمس قرى جبلية تحصل على مياه الشرب من الضباب، بعد تركيب شباك كبيرة على قمة الجبل المطل عليها. وتجمع الشباك نحو عشرين ألف لتر من الماء في اليوم خلال فصل الشتاء.

كان السكان يمشون ثلاث ساعات يوميًا للوصول إلى أقرب بئر. وكانت الفتيات يتغيبن عن المدرسة لحمل الماء. وتقول إحدى الأمهات إنها لم تصدق الفكرة حتى فتحت الصنبور بنفسها.

تتكثف قطرات الضباب على خيوط الشباك، ثم تسيل عبر أنابيب إلى خزانات القرى دون حاجة إلى مضخات. وبلغت كلفة المشروع ثلث كلفة حفر بئر جديدة. وتدفع كل أسرة مبلغًا صغيرًا للصيانة.

لكن الرياح القوية مزقت بعض الشباك في العام الأول. كما يقل الضباب في الصيف. ولذلك تخطط القرى لبناء خزان أكبر يحفظ مياه الشتاء لأشهر الجفاف.`,
  },
  {
    name: "中文",
    about: "Farms on rooftops",
    lang: "zh",
    words: 100,
    text: `这座城市把三十栋居民楼的屋顶改成了菜园，一年收获蔬菜四十吨，顶层住户夏天的室温也降低了三度。屋顶菜园由居民自己管理，每户可以认领两平方米。

这些屋顶过去堆满杂物，一到雨季就漏水。改造时，工人先重做防水层，再铺上轻质土壤。一位退休教师说，她在楼里住了二十年，种菜以后才认识了邻居。

改造费用由市政府承担七成，其余由居民分摊。菜园用收集的雨水浇灌，厨余垃圾则被制成肥料。最受欢迎的是番茄和辣椒。

并非所有楼房都适合种菜。有十二栋老楼因为承重不足，没有通过检测。市政府计划明年再建一百个屋顶菜园，并优先考虑学校和医院。`,
  },
  {
    name: "हिन्दी",
    about: "A stepwell restored",
    lang: "hi",
    words: 60,
    text: `गाँव के लोगों ने तीन सौ साल पुरानी बावड़ी को साफ़ करके फिर से चालू कर दिया है, और इस गर्मी में पहली बार पानी के टैंकर नहीं मँगाने पड़े। बावड़ी चालीस साल से मिट्टी और कचरे से भरी पड़ी थी।

सफ़ाई का काम कुछ छात्रों ने शुरू किया। धीरे-धीरे हर घर से लोग जुड़ते गए। एक बुज़ुर्ग ने बताया कि उन्होंने बचपन में यहीं तैरना सीखा था।

बारिश का पानी अब बावड़ी में जमा होता है, जिससे आसपास के कुओं का जल स्तर चार मीटर बढ़ गया है। मरम्मत पर आठ लाख रुपये खर्च हुए। आधी रकम पंचायत ने दी।

पानी को पीने से पहले अब भी छानना पड़ता है। ज़िला प्रशासन अगले साल बारह और बावड़ियों की मरम्मत कराएगा।`,
  },
  {
    name: "עברית",
    about: "Shade for the streets",
    lang: "he",
    words: 40,
    text: `העירייה נטעה חמשת אלפים עצים לאורך הדרכים לבתי הספר, והטמפרטורה על המדרכות ירדה בשש מעלות בשעות הצהריים. מאז הנטיעה הוכפל מספר הילדים שהולכים לבית הספר ברגל.

התוכנית החלה במפה שהכינו תלמידי תיכון. הם מדדו את הצל בכל רחוב במשך קיץ שלם. אחת התלמידות סיפרה שהמדחום הראשון שלהם פשוט נמס.

העצים מושקים במים שנאספים מהמזגנים של מבני הציבור. התוכנית עלתה תשעה מיליון שקלים, ומחצית הסכום הגיעה מדמי חניה.

חלק מהתושבים התלוננו על ביטול מקומות חניה. אחרים חוששים שהשורשים יפגעו בצנרת. בשנה הבאה תיטע העירייה עצים גם ליד תחנות האוטובוס.`,
  },
  {
    name: "ไทย",
    about: "Mangroves return",
    lang: "th",
    words: 80,
    text: `ชาวบ้านในหมู่บ้านชายฝั่งแห่งหนึ่งปลูกป่าชายเลนกลับคืนมาได้ห้าร้อยไร่ และหยุดการกัดเซาะชายฝั่งได้สำเร็จ ก่อนหน้านี้ทะเลรุกเข้ามาปีละสิบเมตรจนโรงเรียนต้องย้ายถึงสองครั้ง

ในช่วงแรกต้นกล้าเกือบทั้งหมดถูกคลื่นซัดหายไป ชาวบ้านจึงปักแนวไม้ไผ่เพื่อลดแรงคลื่นและดักตะกอน เมื่อดินเลนสูงขึ้นต้นกล้าก็เริ่มหยั่งรากได้

ป่าชายเลนทำให้ปูและปลากลับมาอีกครั้ง รายได้ของชาวประมงเพิ่มขึ้นเกือบสองเท่าภายในห้าปี บางครอบครัวเปิดบ้านพักให้นักท่องเที่ยวที่มาดูนก

แนวไม้ไผ่ต้องเปลี่ยนใหม่ทุกสามปีซึ่งมีค่าใช้จ่ายสูง จังหวัดมีแผนจะขยายโครงการปลูกป่าชายเลนไปยังอีกหกหมู่บ้านในปีหน้า`,
  },
];
